" Syntax of rbc. editors/vscode/src/grammar.ts has the same rules.
" Of two rules that match at one place, the later wins.

if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'rbc'

syntax iskeyword @,48-57,_,192-255
syntax case ignore
syntax sync minlines=200

" A pattern for one of the words, whole.
function! s:Words(words) abort
  return '%(' . join(split(a:words), '|') . ')\k@!'
endfunction

function! s:Match(group, pattern, ...) abort
  execute 'syntax match' a:group '`\v' . a:pattern . '`' join(a:000)
endfunction

let s:keyword = s:Words('BATTLE BREAK CONTINUE DEF ELSE END ENDOFINPUT EXPECT FOR IF INCLUDE LET '
      \ . 'MATCH PRINT REPEAT RETURN SEED START TANK TOURNAMENT WAIT WHILE')

let s:functions = s:Words('abs alive average beats choose chr crack decimal decode draws encode '
      \ . 'facing find foes get int items join keys len losses lower max message min moving ord '
      \ . 'pad_left pad_right random read remove replace reverse shots shuffle sort split sum '
      \ . 'tanks throw time trim type upper values winner wins x y')

let s:action = s:Words('MOVE STOP SHOOT TURN')
let s:move = s:Words('rock paper scissors')
let s:name = '\K\k*\k@!'
let s:gap = '[ \t,]+'
let s:line_end = '%(\s*%(#|$))@='
let s:statement_start = '%(^|[{}]@1<=)\s*'
" Rules for keywords take the blanks after them, so that a keyword is no such operand.
let s:after_operand = '%(\k|[)\]"])@4<='

" Taken whole, so that no rule matches the end of a longer word.
call s:Match('rbcWord', '\k+')
call s:Match('rbcMove', s:move)
call s:Match('rbcFunction', s:name . '\(@=')
call s:Match('rbcBuiltin', '\C' . s:functions . '\(@=')
call s:Match('rbcOperator', s:after_operand . '\s+' . s:Words('IN TO STEP') . '\s*')
call s:Match('rbcOperator', s:Words('AND OR NOT') . '%(\s+IN\k@!)?\s*')
call s:Match('rbcBoolean', s:Words('TRUE FALSE'))
call s:Match('rbcNumber', '\d+\k@!')
call s:Match('rbcVariable', '%(\$|\.@1<=)' . s:name)
call s:Match('rbcComment', '#.*', 'contains=@Spell')

syntax region rbcText start=/"/ end=/"\|$/ contains=rbcBadEscape,rbcEscape,rbcInterpolation
syntax match rbcBadEscape /\\./ contained
syntax match rbcEscape /\C\\["\\{}nt]/ contained
syntax region rbcInterpolation matchgroup=rbcEscape start=/{/ excludenl end=/}\|$/ contained contains=@rbcExpression

" An unclosed bracket ends before a line that is plainly a statement.
execute 'syntax region rbcBrackets start=/[[(]/ end=/[\])]/ contains=@rbcExpression'
      \ 'end=/\v\C^%(\s*%(\}|' . s:keyword . '%(\s*[:,\])])@!))@=/'

syntax cluster rbcExpression contains=rbcWord,rbcMove,rbcFunction,rbcBuiltin,rbcOperator,rbcBoolean
syntax cluster rbcExpression add=rbcNumber,rbcVariable,rbcComment,rbcText,rbcBrackets

call s:Match('rbcAction', '%(' . s:after_operand . '[ \t,]|;@1<=)[ \t,]*' . s:action . '\s*', 'contains=rbcGap')
call s:Match('rbcGap', ',', 'contained')
call s:Match('rbcNamedTank', s:name . '\(@!', 'contained')
call s:Match('rbcDefinedFunction', s:name, 'contained')

" These four are not reserved, so what follows decides.
call s:Match('rbcKeyword', s:statement_start . 'BOT' . s:gap . '%([-+0-9 \t,#]|$|' . s:move . ')@!',
      \ 'nextgroup=rbcNamedTank')
call s:Match('rbcKeyword', s:statement_start . 'DUEL%(\s*%([#}]|$))@=')
call s:Match('rbcKeyword', s:statement_start . 'TEST%(\s*"|\s[^#]*\{)@=\s*')
call s:Match('rbcKeyword', s:statement_start . 'IMAGINE%(\s*\{)@=')

call s:Match('rbcKeyword', s:statement_start . '%(ELSE\s+IF\k@!|END\s+QUIET\k@!|' . s:keyword . ')\s*')
call s:Match('rbcKeyword', s:statement_start . 'TANK' . s:gap, 'nextgroup=rbcNamedTank')
call s:Match('rbcKeyword', s:statement_start . 'DEF\s+', 'nextgroup=rbcDefinedFunction')

" In a counted case any word can name a tank, so data lines win over keywords.
call s:Match('rbcTank', s:statement_start . '%(' . s:keyword . ')@!' . s:name
      \ . '%(' . s:gap . s:action . '|%(' . s:gap . '[-+]?\d+){3})@=')
call s:Match('rbcTank', '^\s*' . s:name . '%(%(' . s:gap . '\d+){3}[ \t,;]*%(#|$))@=')
call s:Match('rbcTime', s:statement_start . '\d+' . s:gap . '%(' . s:name . s:gap . s:action . ')@=',
      \ 'contains=rbcGap nextgroup=rbcNamedTank')

" The first line of a message is text even if it says END.
call s:Match('rbcStart', '^\s*START%(\s+CRACK|%(\s+ENCODE)?%(\s+SHIFT\s*[-+]?\d+)?)\s*%(#.*)?$',
      \ 'contains=rbcNumber,rbcComment nextgroup=rbcMessage skipempty')
execute 'syntax region rbcMessage contained start=/^.*$/ matchgroup=rbcKeyword'
      \ 'end=/\v^\s*END%(\s+QUIET)?' . s:line_end . '/'

highlight default link rbcKeyword Statement
highlight default link rbcStart rbcKeyword
highlight default link rbcOperator rbcKeyword
highlight default link rbcAction PreProc
highlight default link rbcTank Type
highlight default link rbcNamedTank rbcTank
highlight default link rbcNumber Number
highlight default link rbcTime rbcNumber
highlight default link rbcMove Constant
highlight default link rbcBoolean Boolean
highlight default link rbcVariable Identifier
highlight default link rbcFunction Function
highlight default link rbcDefinedFunction rbcFunction
highlight default link rbcBuiltin Special
highlight default link rbcText String
highlight default link rbcMessage String
highlight default link rbcEscape SpecialChar
highlight default link rbcBadEscape Error
highlight default link rbcComment Comment
