complete -c ttts -s p -l port -d 'The port, as an option' -r -f
complete -c ttts -l url -d 'The page\'s address behind a proxy or tunnel' -r -f
complete -c ttts -l bind -d 'Listen on this address only [default: all]' -r -f
complete -c ttts -l names -d 'With --local, their names, as in Ann,Bo' -r -f
complete -c ttts -l board -d '4, 7x6 or 7x6:4 (columns x rows : line), up to 20' -r -f
complete -c ttts -l first -d 'Who is X in game 1: me (default), you or coin' -r -f -a "me\t''
you\t''
coin\t''"
complete -c ttts -l position -d 'Start from a position such as X.O/.X./...' -r -f
complete -c ttts -l moves -d 'Play these squares first, as in h8,i9' -r -f
complete -c ttts -l load -d 'Start from an SGF, PSQ or move-list file, or -' -r -F
complete -c ttts -l score -d 'Start from your wins, losses and ties' -r -f
complete -c ttts -l resume -d 'Take up a saved match [default: the newest]' -r -f
complete -c ttts -l forget -d 'Delete a saved match' -r -f
complete -c ttts -l password -d 'The word that a guest must know (or TTT_PASSWORD)' -r -f
complete -c ttts -l name -d 'Your name [default: your login name]' -r -f
complete -c ttts -l games -d 'With --bot, leave after N games' -r -f
complete -c ttts -l level -d 'easy, medium (default) or hard' -r -f -a "easy\t''
medium\t''
hard\t''"
complete -c ttts -l think -d 'The computer\'s time for a move' -r -f
complete -c ttts -l engine -d 'A Gomocup engine to play in the computer\'s place' -r -F
complete -c ttts -l seed -d 'Make its random choices repeatable' -r -f
complete -c ttts -l marks -d 'letters (default), big, or any two symbols' -r -f -a "letters\t''
big\t''"
complete -c ttts -l stay -d 'When the guest goes, wait for them or another'
complete -c ttts -l web -d 'Let the guest play from a browser, and stay'
complete -c ttts -l solo -d 'Play the computer, with no network'
complete -c ttts -l local -d 'Two people at one keyboard, with no network'
complete -c ttts -l saved -d 'List the saved matches'
complete -c ttts -l no-lan -d 'Use no discovery on the local network'
complete -c ttts -l bot -d 'Let the computer play this seat'
complete -c ttts -l plain -d 'No colour, bell or cursor movement'
complete -c ttts -l tui -d 'Play on the full screen, with the mouse'
complete -c ttts -l no-mouse -d 'With --tui, leave the mouse to the terminal'
complete -c ttts -l gui -d 'Play in a window'
complete -c ttts -s h -l help -d 'Print help'
complete -c ttts -s V -l version -d 'Print version'
