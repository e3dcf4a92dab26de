" Many other files end in .in, so contest input is known by its first lines.
function! s:DetectContestInput() abort
  let l:tank = '\K\S*%(\s+\d*0){2}\s+%(0|90|180|270)'
  let l:match = '\d+\s+%(rock|paper|scissors)\s+\d+\s+\a+'
  let l:start = '\v^\_s*%(START|%(\d+\s+\d+\_s+)+%(' . l:tank . '|' . l:match . '))\s*\n'
  if join(getline(1, 20), "\n") . "\n" =~# l:start
    setlocal filetype=rbc-contest
  endif
endfunction

" Vim reads this file inside the group `filetypedetect`.
" vint: -ProhibitAutocmdWithNoGroup
autocmd BufNewFile,BufRead *.rbc setlocal filetype=rbc
autocmd BufRead,BufWritePost *.in if &filetype =~# '^\%(conf\|text\)\=$' | call s:DetectContestInput() | endif
