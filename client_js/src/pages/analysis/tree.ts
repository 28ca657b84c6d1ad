// A game with its variations and comments, as a tree of moves that can be edited.
import type { Line, Note, Record, RecordedMove, Result, Step } from '../../wire/protocol';

/** The server's limits for a saved game. */
export const LIMITS = { moves: 5000, depth: 32, characters: 100_000 };

/** A position, and the move that led to it. */
export interface Node extends RecordedMove {
  parent: Node | null;
  ply: number;
  comment: string;
  /** The preferred one first. */
  children: Node[];
  /** What the server says of it, once it has been asked. */
  step?: Step;
}

/** From the first move to `node`. */
export function pathTo(node: Node): Node[] {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/** `node` and all that follows it, each before its children. */
export function subtree(node: Node): Node[] {
  const [found, waiting] = [[] as Node[], [node]];
  for (let at = waiting.pop(); at; at = waiting.pop()) {
    found.push(at);
    waiting.push(...at.children.toReversed());
  }
  return found;
}

/** Finds the move among the children, or else adds it as the last. */
export function extend(parent: Node, { seat, move }: RecordedMove): Node {
  const known = parent.children.find((child) => child.move === move);
  if (known) return known;
  const node = { seat, move, parent, ply: parent.ply + 1, comment: '', children: [] };
  parent.children.push(node);
  return node;
}

/** Returns the line's last position. */
function graft(start: Node, { moves, notes = [] }: Line): Node {
  const nodes = [start];
  for (const move of moves) nodes.push(extend(nodes.at(-1) ?? start, move));
  for (const { ply, comment, variations = [] } of notes) {
    const node = nodes[ply] ?? start;
    node.comment = [node.comment, comment].filter(Boolean).join('\n');
    for (const line of variations) graft(node, line);
  }
  return nodes.at(-1) ?? start;
}

export class Tree {
  readonly root: Node = { seat: 0, move: '', parent: null, ply: 0, comment: '', children: [] };
  /** Where a game with a result ended. What is played on from there is only a variation. */
  private end: Node | null;

  constructor(readonly source: Record) {
    const last = graft(this.root, source);
    this.end = source.result ? last : null;
  }

  /** The move that goes on with the same line. */
  next(node: Node): Node | undefined {
    const isEnd = node === this.end && pathTo(node).every((at) => at.parent?.children[0] === at);
    return isEnd ? undefined : node.children[0];
  }

  /** The game's result, at the position where it ended. A resignation can't be seen on the board. */
  resultAt(node: Node): Result | undefined {
    return (node === this.end && this.source.result) || undefined;
  }

  variationsAfter(node: Node): Node[] {
    return node.children.slice(this.next(node) ? 1 : 0);
  }

  /** `first`, and the rest of its line. */
  lineFrom(first: Node): Node[] {
    const line = [];
    for (let at: Node | undefined = first; at; at = this.next(at)) line.push(at);
    return line;
  }

  /** The first move of the innermost variation that `node` is in. */
  branchOf(node: Node): Node | undefined {
    return pathTo(node).findLast((at) => at.parent && this.next(at.parent) !== at);
  }

  /** Swaps the variation that `node` is in with the line that it branches from. */
  promote(node: Node): void {
    const branch = this.branchOf(node);
    if (!branch?.parent) return;
    if (!this.next(branch.parent)) this.end = null;
    branch.parent.children = [branch, ...branch.parent.children.filter((at) => at !== branch)];
  }

  cut(node: Node): void {
    if (node.parent) node.parent.children = node.parent.children.filter((at) => at !== node);
  }

  /** Makes an edit at or above `node`, and takes it back if the game could then not be saved. */
  tryEdit(node: Node, edit: () => void): boolean {
    const { end } = this;
    const before = [this.root, ...pathTo(node)].map(
      (at) => [at, { comment: at.comment, children: [...at.children] }] as const,
    );
    edit();
    if (fits(this.record())) return true;
    this.end = end;
    for (const [at, fields] of before) Object.assign(at, fields);
    return false;
  }

  /** The whole tree. It has the game's result only while its main line is that game. */
  record(): Record {
    const { result, notes: _, ...game } = this.source;
    const last = this.lineFrom(this.root).at(-1);
    const ending = last === this.end ? result : last?.step?.result;
    return { ...game, ...this.written(this.root), ...(ending && { result: ending }) };
  }

  /** No more than it takes to reach `node`. */
  recordTo(node: Node): Record {
    const { format, game, options, rules } = this.source;
    return { format, game, options, rules, moves: pathTo(node).map(bare) };
  }

  private written(first: Node): Line {
    const line = this.lineFrom(first);
    const notes = line.flatMap((node, at): Note[] => {
      const comment = node.comment.trim();
      const variations = this.variationsAfter(node).map((other) => this.written(other));
      if (!comment && !variations.length) return [];
      const ply = first.parent ? at + 1 : at;
      return [{ ply, ...(comment && { comment }), ...(variations[0] && { variations }) }];
    });
    return { moves: line.filter(({ parent }) => parent).map(bare), ...(notes[0] && { notes }) };
  }
}

function bare({ seat, move }: RecordedMove): RecordedMove {
  return { seat, move };
}

function fits(game: Line): boolean {
  let [lines, moves, characters] = [[game], 0, 0];
  for (let depth = 0; lines.length; depth++) {
    if (depth > LIMITS.depth) return false;
    const notes = lines.flatMap((line) => line.notes ?? []);
    lines = notes.flatMap((note) => note.variations ?? []);
    for (const line of lines) moves += line.moves.length;
    for (const note of notes) characters += [...(note.comment ?? '')].length;
  }
  return Math.max(moves, game.moves.length) <= LIMITS.moves && characters <= LIMITS.characters;
}
