// What a game gives the page that sets up a position: the default export of its `editor.tsx`.
import type { ComponentType } from 'preact';

export interface Position {
  turn: 0 | 1;
}

/** A game's options, with the `position` that is being set up. */
export type SetOptions<Of = Position> = { position: Of; [name: string]: unknown };

export interface EditorBoardProps<Of> {
  position: Of;
  /** An index of `brushes`. */
  brush: number;
  names: string[];
  onChange(position: Of): void;
}

export interface ToolsProps<Of> {
  options: SetOptions<Of>;
  onChange(options: SetOptions<Of>): void;
}

export interface Editor<View = unknown, Of extends Position = Position> {
  /** It fills its container, like a game's board. */
  Board: ComponentType<EditorBoardProps<Of>>;
  /** What a click may do. */
  brushes(): string[];
  /** More controls, for the panel. */
  Tools?: ComponentType<ToolsProps<Of>>;
  positionOf(view: View, turn: 0 | 1): Of;
  /** On a board of the size of `like`. */
  usual(like?: Of): Of;
  cleared(position: Of): Of;
  /** What is on the board, in a few words. */
  describe(position: Of): string;
  /** As text that can be pasted. */
  write(position: Of): string;
}
