complete -c tttc -s m -l machine -l host -d 'The host, as an option' -r -f -a "(__fish_print_hostnames)"
complete -c tttc -s p -l port -d 'The port, as an option' -r -f
complete -c tttc -l password -d 'The word that a guest must know (or TTT_PASSWORD)' -r -f
complete -c tttc -l name -d 'Your name [default: your login name]' -r -f
complete -c tttc -l games -d 'With --bot, leave after N games' -r -f
complete -c tttc -l level -d 'easy, medium (default) or hard' -r -f -a "easy\t''
medium\t''
hard\t''"
complete -c tttc -l think -d 'The computer\'s time for a move' -r -f
complete -c tttc -l engine -d 'A Gomocup engine to play in the computer\'s place' -r -F
complete -c tttc -l seed -d 'Make its random choices repeatable' -r -f
complete -c tttc -l marks -d 'letters (default), big, or any two symbols' -r -f -a "letters\t''
big\t''"
complete -c tttc -l find -d 'Print the games on the local network, and exit'
complete -c tttc -l no-lan -d 'Use no discovery on the local network'
complete -c tttc -l bot -d 'Let the computer play this seat'
complete -c tttc -l plain -d 'No colour, bell or cursor movement'
complete -c tttc -l tui -d 'Play on the full screen, with the mouse'
complete -c tttc -l no-mouse -d 'With --tui, leave the mouse to the terminal'
complete -c tttc -l gui -d 'Play in a window'
complete -c tttc -s h -l help -d 'Print help'
complete -c tttc -s V -l version -d 'Print version'
