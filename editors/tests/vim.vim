" Tests editors/vim, in Vim and in Neovim. It runs from the top of the repository.

set runtimepath^=editors/vim
filetype plugin indent on
syntax on

let s:letters = {
      \ 'Statement': 'k', 'PreProc': 'a', 'Type': 't', 'Number': 'n', 'Constant': 'c', 'Boolean': 'c',
      \ 'Identifier': 'v', 'Special': 'b', 'Function': 'f', 'String': 's', 'SpecialChar': 'e', 'Comment': '#'}

function! s:Open(extension, lines) abort
  let l:path = tempname() . a:extension
  call writefile(a:lines, l:path, 'b')
  execute 'edit!' fnameescape(l:path)
endfunction

" The letter of the first standard group that the character's own is linked to.
function! s:Letter(line, column) abort
  let l:group = synIDattr(synID(a:line, a:column, 1), 'name')
  while l:group =~# '^rbc'
    let l:group = matchstr(execute('highlight ' . l:group), 'links to \zs\w\+')
  endwhile
  return get(s:letters, l:group, '.')
endfunction

function! s:TestHighlighting() abort
  let l:sample = readfile('editors/tests/highlighting.txt')
  let l:rows = filter(range(len(l:sample)), {_, row -> l:sample[row] =~# '^|'})
  call s:Open('.rbc', map(copy(l:rows), {_, row -> l:sample[row][2:]}))
  for l:line in filter(range(1, line('$')), {_, line -> !empty(getline(line))})
    let l:marks = '  '
    for l:index in range(strchars(getline(l:line)))
      let l:byte = byteidx(getline(l:line), l:index)
      let l:marks .= getline(l:line)[l:byte] ==# ' ' ? ' ' : s:Letter(l:line, l:byte + 1)
    endfor
    call assert_equal(l:sample[l:rows[l:line - 1] + 1], l:marks, getline(l:line))
  endfor
endfunction

function! s:TestContestInput() abort
  call s:Open('.in', ['2 2', 'Fox 30 0 90', 'Owl 30 90 0'])
  call assert_equal(['rbc-contest', 'rbc', '# %s'], [&filetype, b:current_syntax, &commentstring])
  call s:Open('.in', ['3 2', '1 2', '2 3'])
  call assert_notequal('rbc-contest', &filetype)
endfunction

function! s:TestIndent() abort
  let l:script = ['IF $a {  # {', '  BATTLE', '    PRINT "{"', '  END', '} ELSE {', '  f([', '    1', '  ])', '}']
  let l:message = ['START', '   a {', ' b', 'END', 'WAIT 1']
  call s:Open('.rbc', map(copy(l:script), {_, line -> trim(line)}) + l:message)
  silent normal! gg=G
  call assert_equal(l:script + l:message, getline(1, '$'))
endfunction

try
  call s:TestHighlighting()
  call s:TestContestInput()
  call s:TestIndent()
catch
  call add(v:errors, v:throwpoint . ': ' . v:exception)
endtry
call writefile(v:errors, '/dev/stderr', 'a')
execute empty(v:errors) ? 'quitall!' : 'cquit!'
