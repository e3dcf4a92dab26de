" Many other files end in .in, so rbc is asked whether this one is contest input.
function! s:DetectContestInput() abort
  let l:rbc = exepath('rbc')
  " Windows also finds a program that came with the opened folder, which must not be run.
  if empty(l:rbc) || has('win32') && fnamemodify(l:rbc, ':p:h') ==? getcwd()
    return
  endif
  " Neovim can do without a shell, whose own messages would be mixed with the answer.
  let l:command = has('nvim') ? [l:rbc, 'lsp', '--role'] : shellescape(l:rbc) . ' lsp --role'
  " The first lines are enough to tell. A restricted Vim cannot run programs.
  silent! let l:role = trim(system(l:command, getline(1, 500) + ['']))
  if get(l:, 'role', '') ==# 'contest-input'
    setlocal filetype=rbc-contest
  endif
endfunction

" Vim reads this file inside the group `filetypedetect`.
" vint: -ProhibitAutocmdWithNoGroup
autocmd BufNewFile,BufRead *.rbc setlocal filetype=rbc
autocmd BufRead,BufWritePost *.in if &filetype =~# '^\%(conf\|text\)\=$' | call s:DetectContestInput() | endif
