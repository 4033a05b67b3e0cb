// Generated from the types in src/protocol, for the type checker. To update it, run:
// UPDATE_TYPES=1 cargo test --lib protocol

export type AnswerRow = { number: number, answer: string | null };

export type Asks = "letter" | "word" | "spelling" | "move" | "picks";

export type AuditionRow = { number: number, category: string, board: string, solved: boolean };

export type BestPicks = { letters: string, board: string, tiles: number, your_tiles: number | null };

export type Block = { "type": "notice" } & Notice
	| { "type": "board" } & Board
	| { "type": "wheel" } & WheelBoard
	| { "type": "outcome", result: Outcome, word: string | null }
	| { "type": "words", words: Array<string>, total: number, remaining: number }
	| { "type": "phrases", phrases: Array<string> }
	| { "type": "table" } & TitledTable
	| { "type": "csv" } & Csv
	| { "type": "view" } & View;

export type Board = { word: string, missed: Array<string>, guesses_left: number, unused: string | null, guess: string | null, hit: boolean | null };

export type Choice = { word: string, possible: boolean };

export type Clue = { text: string, shuffled: boolean };

export type CommandRow = { command: string, summary: string };

export type Contestant = { name: string, money: number, banked: number };

export type CorrectionRow = { word: string, answer: string | null, right: boolean };

export type Csv = { text: string } & ({ "code": "menu", "rows": Array<MenuRow> }
	| { "code": "commands", "rows": Array<CommandRow> }
	| { "code": "who", "rows": Array<WhoRow> }
	| { "code": "standings", "rows": Array<StandingRow> }
	| { "code": "match_standings", "rows": Array<MatchStandingRow> }
	| { "code": "results", "rows": Array<ResultRow> }
	| { "code": "review", "rows": Array<ReviewRow> }
	| { "code": "audition", "rows": Array<AuditionRow> }
	| { "code": "answers", "rows": Array<AnswerRow> }
	| { "code": "corrections", "rows": Array<CorrectionRow> }
	| { "code": "marks", "rows": Array<MarkRow> }
	| { "code": "report_words", "rows": Array<ReportWordRow> }
	| { "code": "report_pupils", "rows": Array<ReportPupilRow> }
	| { "code": "progress", "rows": Array<ProgressRow> }
	| { "code": "pupil_words", "rows": Array<ReportWordRow> });

export type DailyComparison = { par: number | null, players: number, beaten: number | null, streak: number, next_in_seconds: number };

export type DailyResult = { date: string, misses: number, used_hint: boolean, used_finder: boolean };

export type DailyView = { date: string, is_over: boolean, game: GameView | null };

export type Farewell = "quit" | "idle" | "shutdown" | "full" | "address_full" | "protocol" | "proxy_header" | "panic" | "replaced";

export type GameEnding = { result: Outcome, word: string | null, misses: number, share: string | null, can_review: boolean, next: string };

export type GameEntry = { name: string, title: string, summary: string, takes_level: boolean, takes_topic: boolean, can_race: boolean, shares_board: boolean };

export type GameView = { number: number, game: string, occasion: Occasion, practice: PracticeProgress | null, date: string | null, used_finder: boolean, asks: Asks, commands: Array<string>, board: Board | null, letters: number | null, word: string | null, hint: Clue | null, can_hint: boolean, can_advise: boolean, say: Speech | null, choices: Array<Choice>, tries: Array<Tried>, tries_left: number | null, wheel: WheelView | null, sheet: Array<AuditionRow>, seconds_left: number | null, standings: Array<MatchStandingRow>, best_picks: BestPicks | null, notes: Array<string>, ending: GameEnding | null };

export type MarkRow = { player: string, right: number, words: number };

export type MatchStage = "break" | "setting" | "playing" | "over";

export type MatchStandingRow = { place: number | null, player: string, misses: number | null, gained: number, points: number, solved: number };

export type MatchView = { rounds: number, rounds_played: number, turns: boolean, stage: MatchStage, seconds_left: number | null, setter: string | null, standings: Array<MatchStandingRow>, winners: Array<string> };

export type MenuGroup = "first" | "together" | "daily" | "more";

export type MenuRow = { number: number | null, command: string, summary: string, group: MenuGroup };

export type Misspelling = { attempt: string, right: number, slip: Slip, word: string, tries_left: number };

export type Notice = { text: string, refused: boolean } & ({ "code": "welcome" }
	| { "code": "online", players: number }
	| { "code": "styles" }
	| { "code": "choose" }
	| { "code": "help" }
	| { "code": "examples" }
	| { "code": "help" }
	| { "code": "what_next" }
	| { "code": "topics" } & Topics
	| { "code": "score", wins: number, losses: number, streak: number }
	| { "code": "style", style: string }
	| { "code": "view_set", on: boolean }
	| { "code": "listen_set", on: boolean }
	| { "code": "interrupted" }
	| { "code": "still_here" }
	| { "code": "goodbye", reason: Farewell }
	| { "code": "game_started", game: string, date?: string }
	| { "code": "how_to_play", letters: number }
	| { "code": "hint", hint: string, shuffled?: Array<string> }
	| { "code": "ask_letter", tries_left: number, game: string }
	| { "code": "ask_word", tries_left: number, game: string }
	| { "code": "letter_tried", letter: string, hit: boolean, tries_left: number }
	| { "code": "also_right" }
	| { "code": "no_misses" }
	| { "code": "last_guess" }
	| { "code": "close_answer" }
	| { "code": "lineup", words: Array<string> }
	| { "code": "still_possible", words: Array<string> }
	| { "code": "ask_spelling", letters: number, tries_left: number, game: string }
	| { "code": "say" } & Speech
	| { "code": "misspelt" } & Misspelling
	| { "code": "not_that_one", attempt: string }
	| { "code": "turning_point", number: number | null }
	| { "code": "share" } & DailyResult
	| { "code": "daily_compared" } & DailyComparison
	| { "code": "replay" }
	| { "code": "daily_moved" }
	| { "code": "play_again" }
	| { "code": "last_game", result: Outcome, word: string | null }
	| { "code": "ask_length" }
	| { "code": "ask_choice" }
	| { "code": "ask_letters" }
	| { "code": "ask_pattern" }
	| { "code": "phrase_word", number: number }
	| { "code": "tip" }
	| { "code": "best", letter: string, total: number }
	| { "code": "no_words" }
	| { "code": "nothing_left" }
	| { "code": "saved", key: string }
	| { "code": "held", key: string }
	| { "code": "handed_over", command: string | null }
	| { "code": "resumed", same_visit: boolean, saved: boolean }
	| { "code": "forgotten" }
	| { "code": "stats" } & Stats
	| { "code": "not_kept" }
	| { "code": "not_lasting" }
	| { "code": "room_opened", room: string, key: string, name: string, class: boolean }
	| { "code": "room_joined", room: string, name: string, host: string, class: boolean, public: boolean, title: string | null }
	| { "code": "join_link", link: string | null, qr?: Array<string> | null }
	| { "code": "left_room" }
	| { "code": "kicked", reason: Removal, banned: boolean }
	| { "code": "now_host" }
	| { "code": "member_joined", name: string, members: number }
	| { "code": "member_left", name: string }
	| { "code": "member_finished", name: string, status: Status, misses: number, players: number }
	| { "code": "member_kicked", name: string }
	| { "code": "member_banned", name: string }
	| { "code": "member_unbanned", name: string }
	| { "code": "bans", names: Array<string> }
	| { "code": "host_set", name: string }
	| { "code": "pupil_removed", name: string }
	| { "code": "timer", seconds: number | null }
	| { "code": "game_set", game: string, without_hint: number }
	| { "code": "topic_set", topic: string | null }
	| { "code": "lock_set", locked: boolean }
	| { "code": "title_set", title: string }
	| { "code": "language_set", language: string }
	| { "code": "key_offered", key: string }
	| { "code": "rekeyed", key: string }
	| { "code": "recoded", room: string }
	| { "code": "confirm_disband" }
	| { "code": "countdown", round: number, seconds: number, game: string }
	| { "code": "called_off" }
	| { "code": "round_started", round: number, players: number, seconds: number | null, game: string }
	| { "code": "time_left", seconds: number }
	| { "code": "waiting", players: number }
	| { "code": "time_up" }
	| { "code": "round_stopped" }
	| { "code": "round_ended", round: number, word: string }
	| { "code": "counts", pupils: number, players: number | null, solved: number | null, playing: number | null }
	| { "code": "practice_word" } & PracticeWord
	| { "code": "practice_done", solved: number, words: number }
	| { "code": "report", topic: string | null, words_left_out: number, topics: Array<string> }
	| { "code": "class_progress", topics_left_out: number }
	| { "code": "pupil_progress", name: string, words_left_out: number }
	| { "code": "room_state" } & RoomState
	| { "code": "watch_off" }
	| { "code": "projecting", room: string }
	| { "code": "room_state" } & RoomState
	| { "code": "match_started", rounds: number, turns: boolean }
	| { "code": "your_turn", seconds: number }
	| { "code": "their_turn", name: string, seconds: number }
	| { "code": "hint_charged" }
	| { "code": "member_board", name: string, board: string | null, missed: Array<string> }
	| { "code": "match_ended", winners: Array<string>, points: number }
	| { "code": "bot_seated", name: string, level: string }
	| { "code": "reaction", name: string, reaction: Reaction }
	| { "code": "spun", player: string, value: Wedge }
	| { "code": "letter_called", player: string, letter: string, count: number, stake: number | null }
	| { "code": "turn_passed", player: string, reason: Passing }
	| { "code": "puzzle_solved", player: string, phrase: string, prize: number }
	| { "code": "puzzle_unsolved", phrase: string }
	| { "code": "ask_picks" }
	| { "code": "ask_phrase" }
	| { "code": "wrong_answer" }
	| { "code": "best_picks" } & BestPicks
	| { "code": "board_solved", number: number, solved: number, boards: number }
	| { "code": "audition_done", solved: number, boards: number, pass_mark: number }
	| { "code": "test_started", round: number, words: number, players: number }
	| { "code": "test_word" } & TestWord
	| { "code": "test_question", number: number, words: number }
	| { "code": "answer_taken", number: number }
	| { "code": "test_answered", number: number, answered: number, players: number, waiting_for: Array<string> }
	| { "code": "test_marked", right: number, words: number }
	| { "code": "test_ended", round: number, words: number }
	| { "code": "too_long" }
	| { "code": "bad_encoding" }
	| { "code": "unknown_command", suggestion: string | null }
	| { "code": "unknown_topic", suggestion: string | null }
	| { "code": "needs_slash", suggestion: string }
	| { "code": "bad_arguments" }
	| { "code": "unknown_style" }
	| { "code": "busy" }
	| { "code": "no_game" }
	| { "code": "no_hint" }
	| { "code": "no_review" }
	| { "code": "no_daily" }
	| { "code": "not_a_letter" }
	| { "code": "not_a_letter" }
	| { "code": "not_a_letter", suggestion: string | null }
	| { "code": "not_a_word" }
	| { "code": "already_guessed" }
	| { "code": "cannot_fit" }
	| { "code": "not_your_turn", turn: string }
	| { "code": "cannot_afford", money: number }
	| { "code": "bad_move" }
	| { "code": "bad_picks" }
	| { "code": "bad_length" }
	| { "code": "bad_choice" }
	| { "code": "bad_query" }
	| { "code": "no_more" }
	| { "code": "cannot_help" }
	| { "code": "finder_off" }
	| { "code": "no_such_key" }
	| { "code": "too_many" }
	| { "code": "unavailable" }
	| { "code": "no_rooms" }
	| { "code": "no_room" }
	| { "code": "in_room" }
	| { "code": "in_room" }
	| { "code": "no_such_room" }
	| { "code": "elsewhere", address: string | null }
	| { "code": "room_full" }
	| { "code": "banned" }
	| { "code": "locked" }
	| { "code": "bad_name" }
	| { "code": "name_taken" }
	| { "code": "not_host" }
	| { "code": "not_host" }
	| { "code": "no_class" }
	| { "code": "round_running" }
	| { "code": "round_running" }
	| { "code": "no_round" }
	| { "code": "match_running" }
	| { "code": "no_match" }
	| { "code": "no_public" }
	| { "code": "no_round" }
	| { "code": "round_over", suggestion: string | null }
	| { "code": "nobody_to_play" }
	| { "code": "nobody_to_play" }
	| { "code": "nobody_to_play" }
	| { "code": "not_in_wheel" }
	| { "code": "bad_word" }
	| { "code": "no_such_member" }
	| { "code": "own_name" }
	| { "code": "not_banned" }
	| { "code": "friends_only" }
	| { "code": "read_only" }
	| { "code": "paused" });

export type Occasion = "solo" | "race" | "practice";

export type Outcome = "won" | "lost" | "abandoned";

export type Passing = "wrong_solution" | "passed" | "too_slow" | "left";

export type PracticeProgress = { number: number, words: number, solved: number };

export type PracticeWord = { number: number, words: number, again: boolean, game: string };

export type ProgressRow = { player: string, topic: string | null, words: number, solved: number, tries: number, mark: number | null, out_of: number | null, last: string | null, last_at: number | null };

export type Reaction = "hi" | "wow" | "nice" | "oops" | "gg";

export type Removal = "kicked" | "replaced" | "disbanded" | "lapsed" | "moved" | "rekeyed" | "idle";

export type Reply = { prompt: string | null, push: boolean, blocks: Array<Block> };

export type ReportPupilRow = { player: string, tries: number, first_try: number, solved: number, hard_words: string | null };

export type ReportWordRow = { word: string, tries: number, first_try: number, solved: number, wrong_answers: string | null };

export type ResultRow = { round: number, word: string, player: string, result: Outcome | null, misses: number, seconds: number };

export type ReviewRow = { guess: string, hit: boolean, fits: number, chance: number | null, best: string | null, left: number | null };

export type Role = "host" | "bot";

export type RoomState = { room: string, class: boolean, public: boolean, title: string | null, language: string | null, host: string | null, host_present: boolean, is_host: boolean, game: string, topic: string | null, timer: number | null, locked: boolean, own_words: number | null, members: number, round: RunningRound | null, last_round: RoundProgress | null };

export type RoomView = { you: string, opens_in: number | null, who: Array<WhoRow>, banned: Array<string>, match: MatchView | null, result: RoundResult | null, wheel: WheelView | null, spoken_language: string | null, test: TestView | null, room: string, class: boolean, public: boolean, title: string | null, language: string | null, host: string | null, host_present: boolean, is_host: boolean, game: string, topic: string | null, timer: number | null, locked: boolean, own_words: number | null, members: number, round: RunningRound | null, last_round: RoundProgress | null };

export type RoundProgress = { number: number, players: number, playing: number, solved: number, leaders: Array<string>, test: TestProgress | null };

export type RoundResult = { round: number, game: string, word: string, standings: Array<StandingRow> };

export type RunningRound = { game: string, open: boolean, seconds: number | null, seconds_left: number | null, hint: string | null, shuffled: Array<string> | null, number: number, players: number, playing: number, solved: number, leaders: Array<string>, test: TestProgress | null };

export type Slip = "accent" | "letter" | "too_short" | "too_long" | "digit" | "apostrophe" | "gap";

export type Speech = { word: string, language: string | null };

export type StandingRow = { place: number | null, player: string, status: Status, found: number, misses: number, seconds: number, score: number, points: number, letters_tried?: number };

export type Stats = { played: number, wins: number, losses: number, streak: number, best_streak: number, daily_streak: number, daily_played: boolean, wins_by_misses: Array<number>, saved: boolean };

export type Status = "waiting" | "playing" | "solved" | "unsolved" | "left";

export type TestProgress = { number: number, words: number, answered: number };

export type TestView = { round: number, read_out: Array<TestWord>, waiting_for: Array<string>, answers: Array<string | null>, marks: Array<MarkRow> | null, corrections: Array<CorrectionRow> | null };

export type TestWord = { number: number, words: number, word: string, say: Speech, hint: string | null };

export type TitledTable = { title: string | null } & ({ "code": "menu", "rows": Array<MenuRow> }
	| { "code": "commands", "rows": Array<CommandRow> }
	| { "code": "who", "rows": Array<WhoRow> }
	| { "code": "standings", "rows": Array<StandingRow> }
	| { "code": "match_standings", "rows": Array<MatchStandingRow> }
	| { "code": "results", "rows": Array<ResultRow> }
	| { "code": "review", "rows": Array<ReviewRow> }
	| { "code": "audition", "rows": Array<AuditionRow> }
	| { "code": "answers", "rows": Array<AnswerRow> }
	| { "code": "corrections", "rows": Array<CorrectionRow> }
	| { "code": "marks", "rows": Array<MarkRow> }
	| { "code": "report_words", "rows": Array<ReportWordRow> }
	| { "code": "report_pupils", "rows": Array<ReportPupilRow> }
	| { "code": "progress", "rows": Array<ProgressRow> }
	| { "code": "pupil_words", "rows": Array<ReportWordRow> });

export type Topics = { topics: Array<string>, total: number, alphabet: Array<string> | null, skipped: number, next_page: number | null, beyond_a_to_z: boolean };

export type Tried = { guess: string, hit: boolean };

export type View = { games: Array<GameEntry>, has_public_tables: boolean, stats: Stats, dailies: Array<DailyView>, game: GameView | null, last_game: GameView | null, room: RoomView | null };

export type Wedge = "bankrupt" | "lose_turn" | number;

export type WheelBoard = { board: string, category: string, called: string, you: string | null, turn: string | null, stake: number | null, players: Array<Contestant>, only_vowels: boolean, puzzle: number, puzzles: number };

export type WheelView = { rows: Array<string>, wedges: Array<Wedge>, vowel_price: number, seconds_left: number | null, board: string, category: string, called: string, you: string | null, turn: string | null, stake: number | null, players: Array<Contestant>, only_vowels: boolean, puzzle: number, puzzles: number };

export type WhoRow = { player: string, status: Status, found: number | null, misses: number | null, score: number, points: number | null, role: Role | null, board: string | null, missed: Array<string> | null };
