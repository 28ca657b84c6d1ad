// What a game gives the shared pages. Each folder here, named by its game's id, has:
//   index.tsx  default-exports a GameModule; loaded with the room or the rules
//   card.tsx   default-exports a GameCard; small, loaded with the home page
//   setup.tsx  optional; default-exports the component that edits the game's options
//   editor.tsx optional; default-exports an Editor of positions, and gives the game an analysis board
// A field that holds text is a getter, so that it follows the language.
import type { ComponentChildren, ComponentType } from 'preact';
import type { Hint, Phrase, Record, Result } from '../wire/protocol';

export interface Move<Event> {
  seat: number;
  /** "?" where the viewer may not know it. */
  move: string;
  events: Event[];
  /** A plug-in’s own sentence on it. */
  narration?: Phrase;
}

/** What a review makes of the move that was played next. */
export interface Advice {
  seat: number;
  best: string;
  /** The move that was played, where `best` is clearly better. */
  worse: string | null;
}

/** The board fills its container, and draws whatever it is given: live play or a replay. */
export interface BoardProps<View, Event, Options = unknown> {
  view: View;
  options: Options;
  /** The move that led to `view`. */
  last: Move<Event> | null;
  /** The moves so far, by the ply that each led to. Earlier ones may arrive late. */
  moves: ReadonlyMap<number, Move<Event>>;
  ply: number;
  /** True when `view` follows the one before by exactly `last`, and motion is wanted. */
  animate: boolean;
  /** As they were typed. In a sentence, pass each through `isolated` of `ui/names`, or `listed`. */
  names: string[];
  /** The viewer's seat, or on a shared screen the seat to move. Null for a spectator. */
  seat: number | null;
  /** The seat to draw nearest. It stays put on a shared screen. */
  nearest: number;
  toMove: number[];
  /** True when the viewer may move now: their turn, the present position, nothing pending. */
  canMove: boolean;
  /** The viewer's moves in the present position. Empty when it isn't their turn. */
  legal: string[];
  /** A move that was sent and is not confirmed yet. */
  pending: string | null;
  result: Result | null;
  advice?: Advice;
  /** On the analysis board: what to draw on a legal move, inside its button. */
  mark?(move: string): ComponentChildren;
  /** False while an earlier position or a saved game is shown. */
  live: boolean;
  /** The players have paused the game. This holds at whichever position is shown. */
  paused?: boolean;
  /** The racers who have finished because their time is up. */
  timeUp?: number[];
  /** For each seat, where it has rivals. */
  hintsTaken?: number[];
  /** The room forbids hints. */
  noHints?: boolean;
  /**
   * Milliseconds from the first move to the latest, and to now or the end, less any pauses.
   * Null before the first move, or in a replay.
   */
  elapsed(): { toLastMove: number; toNow: number } | null;
  /** A refusal is shown by the page. */
  play(move: string): void;
  hint(): Promise<Hint>;
  /** Starts the same game over. Null unless the viewer holds every seat, and the room allows it. */
  restart: (() => void) | null;
  /** Opens a new room, after asking if this one still runs. Null unless every seat is the viewer's. */
  newGame: ((options: Options) => void) | null;
  /** Says something to screen readers. */
  announce(text: string): void;
}

export interface Download {
  label: string;
  extension: string;
  write(record: Record): string;
}

export interface GameModule<View, Event, Options = unknown> {
  Board: ComponentType<BoardProps<View, Event, Options>>;
  /** The rules, with pictures. Headings start at h2. */
  Rules: ComponentType;
  /** Whole sentences that tell a move, for screen readers and the line under the board. */
  narrate(move: Move<Event>, names: string[]): string;
  /** For the line under the board in play, where the move to `ply` only closes a longer turn. */
  recap?(moves: ReadonlyMap<number, Move<Event>>, ply: number, names: string[]): string | undefined;
  /** A room's options in a few words, for its invitation. */
  describeOptions?(options: Options): string;
  /** How the game ended, where the usual words would mislead. */
  explainResult?(result: Result, view: View): string | undefined;
  /** The move list's entry, if not the bare notation. Null leaves the move out. */
  Entry?: ComponentType<{ move: Move<Event>; names: string[] }>;
  /** "wide" gives the board the whole window, and folds the side panel away. */
  layout?: 'wide';
  /** A CSS colour and a name for each seat's pieces. */
  sides?: { colour: string; name: string }[];
  /** Shown beside each name. */
  scores?(view: View): number[];
  /** For a game that the server can review: a margin ("3 discs") and a move, in words. */
  review?: { margin(count: number): string; name(move: string): string };
  /** Formats besides the JSON record. */
  downloads?: Download[];
}

export interface GameCard {
  /** One short sentence. */
  blurb: string;
  /** An SVG of 4:3 that fills its container. */
  Picture: ComponentType;
}

/** The first `options` come from the page's query string, so a link can choose them. */
export interface SetupProps<Options> {
  options: Options;
  seats: number;
  /** The game's `tournament_options` are then no choice. */
  inTournament?: boolean;
  onChange(options: Options): void;
}
