#!/bin/sh
# Makes every set in this folder again, with its answers. DLXS names the binary, if it is not on the PATH.
set -eu
dlxs=$(realpath "$(command -v "${DLXS:-dlxs}")")
cd "$(dirname "$0")"

# make_set NAME COUNT SEED [RULES...]
make_set() {
    name=$1 count=$2 seed=$3
    shift 3
    "$dlxs" generate "$count" --seed "$seed" "$@" -o "$name.txt"
    "$dlxs" solve "$name.txt" "$@" -o "$name.solutions"
}

make_set minimal 1000 1
make_set 6x6 100 4 --box 2x3
make_set 16x16 10 5 --box 4x4
make_set diagonal 100 6 --variant x
make_set windoku 100 7 --variant windoku

# Simple puzzles of at least 33 clues.
"$dlxs" generate 5000 --seed 2 --symmetry rotate90 --difficulty simple --format csv |
    awk -F, 'NR > 1 && $3 >= 33 && ++kept <= 1000 { print $1 }' >easy.txt
"$dlxs" solve easy.txt -o easy.solutions

# Of 20,000 expert puzzles, those whose explanations take the most guesses.
experts=$(mktemp)
trap 'rm "$experts"' EXIT
"$dlxs" generate 20000 --seed 3 --difficulty expert -o "$experts"
"$dlxs" explain "$experts" | awk '/^Solved with/ { print $6 }' | paste - "$experts" |
    sort -s -k1,1nr | awk 'NR <= 500 { print $2 }' >hard.txt
"$dlxs" solve hard.txt -o hard.solutions

# Minimal puzzles without their first clue.
"$dlxs" generate 200 --seed 8 | sed 's/[1-9]/./' >multiple.txt
"$dlxs" count multiple.txt -o multiple.counts

"$dlxs" generate 50 --seed 9 --format csv -o jigsaw.csv --regions \
    111122333111222333114222233444455663445555566744556666778888699777888999777889999
