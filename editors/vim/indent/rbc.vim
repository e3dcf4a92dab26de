if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal indentexpr=RbcIndent() indentkeys=0},0],0),0=~END,!^F,o,O
let b:undo_indent = 'setlocal indentexpr< indentkeys<'

function! s:IsMessage(line) abort
  return synIDattr(synID(a:line, 1, 1), 'name') =~# '^rbc\%(Start\|Message\)$'
endfunction

function! RbcIndent() abort
  let l:previous = prevnonblank(v:lnum - 1)
  " The blanks in a message belong to its text.
  if l:previous == 0 || s:IsMessage(l:previous)
    return l:previous == 0 ? 0 : -1
  endif
  let l:code = substitute(getline(l:previous), '\v"%(\\.|[^"\\])*"|#.*', '', 'g')
  let l:opens = l:code =~? '\v[{[(]\s*$|^\s*%(BATTLE|TOURNAMENT)>|^\s*DUEL\s*$'
  let l:closes = getline(v:lnum) =~? '\v^\s*%([}\])]|END%(\s+QUIET)?\s*%(#|$))'
  return max([0, indent(l:previous) + (l:opens - l:closes) * shiftwidth()])
endfunction
