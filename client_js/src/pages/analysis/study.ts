import { t } from '@lingui/core/macro';
import { batch, signal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { post, Refused } from '../../net/http';
import { toast } from '../../ui/notices';
import type { Record, RecordedMove, Replay, Step } from '../../wire/protocol';
import { mayAnimate } from '../table/position';
import { extend, LIMITS, type Node, pathTo, Tree } from './tree';

/** Positions fetched on either side of the one that is wanted. */
const REACH = 60;
const RETRY_AFTER = 2000;

/** A tree, a cursor in it, and the positions that the server has drawn up for it. */
export class Study {
  readonly tree: Tree;
  readonly at;
  /** Each counts changes that are made in place: to the tree, and to its nodes' `step`. */
  readonly edits = signal(0);
  readonly fetches = signal(0);
  readonly problem = signal<Error | null>(null);

  constructor(record: Record, find: (tree: Tree) => Node | undefined) {
    this.tree = new Tree(record);
    this.at = signal(find(this.tree) ?? this.tree.root);
  }

  go(node: Node | null | undefined): void {
    if (node) this.at.value = node;
  }

  /** From the cursor, which follows. */
  play(...moves: RecordedMove[]): void {
    const from = this.at.peek();
    this.edit(from, () => moves.reduce(extend, from));
  }

  promote(node: Node): void {
    this.edit(node, () => void this.tree.promote(node));
  }

  cut(node: Node): void {
    this.edit(node, () => {
      this.tree.cut(node);
      return node.parent;
    });
  }

  comment(node: Node, text: string): void {
    this.edit(node, () => {
      node.comment = text;
      return null;
    });
  }

  /** `change` may say where the cursor goes. */
  private edit(node: Node, change: () => Node | null | undefined): void {
    let target: Node | null | undefined;
    const fits = this.tree.tryEdit(node, () => {
      target = change();
    });
    const { moves, depth, characters } = LIMITS;
    if (!fits)
      toast(
        t`That is too much to save. Variations may have ${moves} moves and be nested ${depth} deep, and comments may have ${characters} characters.`,
      );
    batch(() => {
      if (fits) this.go(target);
      this.edits.value++;
    });
  }

  /** Gives `node` its `step`, and its neighbours in the line too. Tries until it is not `wanted`. */
  async fetch(node: Node, wanted: () => boolean): Promise<void> {
    const before = [this.tree.root, ...pathTo(node)].slice(-REACH, -1);
    const line = [...before, ...this.tree.lineFrom(node).slice(0, REACH)];
    const lacking = line.filter(({ step }) => !step);
    const body = JSON.stringify(this.tree.recordTo(lacking.at(-1) ?? node));
    while (!node.step && wanted()) {
      try {
        const { steps } = await post<Replay>(
          `api/replay?legal=true&start=${lacking[0]?.ply}`,
          body,
        );
        for (const at of lacking) at.step ??= steps.find(({ ply }) => ply === at.ply);
        this.problem.value = null;
        this.fetches.value++;
        return;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (wanted()) this.problem.value = error;
        if (!error.passing) return;
        await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      }
    }
  }
}

export interface Shown {
  node: Node;
  step: Step;
  animate: boolean;
}

/** The position at the cursor, or the one before until that arrives. */
export function useShown(study: Study): Shown | null {
  const [node] = [study.at.value, study.fetches.value];
  useEffect(() => {
    let wanted = true;
    study.problem.value = null;
    if (!node.step) void study.fetch(node, () => wanted);
    return () => {
      wanted = false;
    };
  }, [node]);
  const shown = useRef<Shown | null>(null);
  const before = shown.current?.node;
  if (node.step && node !== before)
    shown.current = { node, step: node.step, animate: node.parent === before && mayAnimate() };
  return shown.current;
}
