#!/bin/sh
# A mock Gomocup engine. Each word of ANSWERS is its answer to one request for a move.
# In the current folder it lists the commands that it gets, and the processes that it runs.

echo $$ >> processes
set -- $ANSWERS
while read -r line; do
    line=${line%?} # The CR.
    echo "$line" >> commands
    case $line in
    START*) echo "${AT_START:-OK}" ;;
    RESTART) echo "${AT_RESTART:-OK}" ;;
    BEGIN | TURN* | DONE)
        case $1 in
        exit) exit 3 ;;
        hang) sleep 600 & echo $! >> processes && wait ;;
        babble) while sleep 0.01; do echo MESSAGE still thinking; done ;;
        late:*) until [ -e go ]; do sleep 0.01; done && echo "${1#late:}" ;;
        *) printf 'MESSAGE thinking of 7,7\r\n\377\n%s\r\n' "$1" && echo noise >&2 ;;
        esac
        shift
        ;;
    esac
done
