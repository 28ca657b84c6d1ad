// What every part of the table needs to know.
import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Event, FamilyView, Options, View } from '../../wire/lorenzo';
import type { BoardProps } from '../module';

export type Props = BoardProps<View, Event, Options>;

/** A dialog. */
export interface Popup {
  title: string;
  wide?: boolean;
  content: ComponentChildren;
}

export interface Table extends Props {
  /** The viewer's family. */
  own: FamilyView | null;
  /** The letter on each seat's pawns and tokens. */
  initials: string[];
  /** The picked member, or `extra` during an extra action. */
  actor: string | null;
  pick(member: string): void;
  /** Whether a click came from a finger, which has had no hover to read by. */
  byFinger(click: MouseEvent): boolean;
  open(popup: Popup): void;
  /** Shows details beside an element, or with null hides them. */
  hover(anchor: Element | null, content?: ComponentChildren): void;
}

export const TableContext = createContext<Table | null>(null);

export function useTable(): Table {
  return useContext(TableContext) as Table;
}
