//! The query language in brief.

/// The end of `--help` for `find` and `best`.
pub const QUERY_TERMS: &str = "\
A word must meet every term:
  5, 4+, 5-7        Five letters long; four or more; five to seven
  letters at        Has A and T, in any order
  pattern pp        Has this run of letters
  _app_             A hangman board: _ is never a letter that the board shows
  '?app?'           A crossword slot: ? and . are any letter, * any run, [ab] either, [^ab] neither
  not et            Has neither E nor T
  anagram listen    Has exactly these letters
  from 'retain?'    Can be made from this rack, where ? is a blank tile; longest first
  only adehnt       Uses no other letter
  crane=-gy--       Would give this Wordle guess these colours: g is green, y yellow and - grey
  left 3            For best only: three wrong guesses would lose

Puzzles:
  Wheel of Fortune  wordhall find 'T_E _EST __ __T_ __RL_S' called rstlne
  Crossword         wordhall find '?a??i??'
  Anagram           wordhall find anagram listen
  Scrabble rack     wordhall find from 'retain?'
  Spelling Bee      wordhall find 4+ only adehnty letters h
  Wordle            wordhall find crane=-gy--

Exits with 1 if no word fits, or none fits some word of a phrase, and with 2 if the query is bad.";
