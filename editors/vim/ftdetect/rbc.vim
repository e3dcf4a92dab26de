" Many other files end in .in, so rbc is asked whether this one is contest input.
function! s:DetectContestInput() abort
  let l:rbc = exepath('rbc')
  " Windows also finds a program that came with the opened folder, which must not be run.
  if empty(l:rbc) || fnamemodify(l:rbc, ':p:h') ==? getcwd()
    return
  endif
  if trim(system(shellescape(l:rbc) . ' lsp --role', getline(1, 500) + [''])) ==# 'contest-input'
    setlocal filetype=rbc-contest
  endif
endfunction

" Vim reads this file inside the group `filetypedetect`.
" vint: -ProhibitAutocmdWithNoGroup
autocmd BufNewFile,BufRead *.rbc setlocal filetype=rbc
autocmd BufRead,BufWritePost *.in if &filetype =~# '^\%(conf\|text\)\=$' | call s:DetectContestInput() | endif
