" A judge's input is a script too.
runtime! syntax/rbc.vim
