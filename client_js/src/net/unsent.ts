// A move that the server has not confirmed outlives a reload of its tab. Its `seq` makes it safe to
// send again, however late.

export interface PendingMove {
  seat: number;
  seq: number;
  move: string;
}

const keyOf = (room: string) => `parlour.unsent.${room}`;

export function loadUnsent(room: string): PendingMove | null {
  try {
    const { seat, seq, move } = JSON.parse(sessionStorage.getItem(keyOf(room)) ?? '');
    return { seat, seq, move };
  } catch {
    return null;
  }
}

export function saveUnsent(room: string, pending: PendingMove | null): void {
  try {
    if (pending) sessionStorage.setItem(keyOf(room), JSON.stringify(pending));
    else sessionStorage.removeItem(keyOf(room));
  } catch {
    // Storage is full or forbidden.
  }
}
