import { t } from '@lingui/core/macro';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Problem } from '../../i18n/problem';
import { Refused } from '../../net/http';
import { connection } from '../../net/session';
import { useWindowEvent } from '../../ui/events';
import { explain } from '../../ui/notices';
import type { Analysis } from '../../wire/protocol';
import type { Node, Tree } from './tree';

/** Someone who steps through a game isn't asking about every position on the way. */
const SETTLES_IN = 120;

const found = new WeakMap<Node, Analysis>();
let asked = 0;

export const isSolved = (analysis?: Analysis) =>
  !!analysis?.findings?.moves.every(({ exact }) => exact);

export type Engine = ReturnType<typeof useEngine>;

/** The server's view of `node`, which deepens while the tab is in sight. Null asks nothing. */
export function useEngine(tree: Tree, node: Node | null) {
  const [, redraw] = useState(0);
  const [problem, setProblem] = useState<{ node: Node; error: unknown } | null>(null);
  const [attempts, setAttempts] = useState(0);
  const [hidden, setHidden] = useState(document.hidden);
  const lastAsked = useRef(Number.NEGATIVE_INFINITY);
  useWindowEvent('visibilitychange' as 'focus', () => setHidden(document.hidden));

  useEffect(() => {
    if (!node || hidden || found.get(node)?.done) return;
    const number = ++asked;
    const stopListening = connection.listen((news) => {
      if (news.type !== 'analysis' || news.number !== number) return;
      if (!news.findings) {
        setProblem({ node, error: new Problem(() => t`The analysis could not be finished.`) });
        return;
      }
      // Coming back to a position begins afresh, and what was known stays until that catches up.
      const known = found.get(node);
      const isBehind = !isSolved(news) && news.findings.depth < (known?.findings?.depth ?? 0);
      found.set(node, known && isBehind ? { ...known, done: news.done } : news);
      setProblem(null);
      redraw((count) => count + 1);
    });
    const ask = () => {
      if (found.get(node)?.done) return;
      connection
        .request({ type: 'analyse', record: tree.recordTo(node), number })
        .catch((error) => {
          if (number === asked && !(error instanceof Refused && error.code === 'disconnected'))
            setProblem({ node, error });
        });
    };
    let stopAsking: (() => void) | undefined;
    const isHurried = performance.now() - lastAsked.current < 2 * SETTLES_IN;
    lastAsked.current = performance.now();
    const timer = setTimeout(
      () => {
        stopAsking = connection.onEverySocket(ask);
      },
      isHurried ? SETTLES_IN : 0,
    );
    return () => {
      clearTimeout(timer);
      stopListening();
      stopAsking?.();
      if (stopAsking) connection.cancel({ type: 'analyse', record: null });
    };
  }, [node, hidden, attempts]);

  const analysis = (node && found.get(node)) ?? undefined;
  return {
    analysis,
    findings: analysis?.findings ?? undefined,
    problem: problem?.node === node ? explain(problem?.error) : '',
    /** Tries again, or goes on thinking. */
    resume() {
      if (node && analysis) found.set(node, { ...analysis, done: false });
      setProblem(null);
      setAttempts(attempts + 1);
    },
  };
}
