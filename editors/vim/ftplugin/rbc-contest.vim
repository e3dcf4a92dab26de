" A judge's input is a script too.
runtime! ftplugin/rbc.vim
