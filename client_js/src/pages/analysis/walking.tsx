// Moving the cursor through a tree, by buttons and by keys.
import { t } from '@lingui/core/macro';
import { isTyping, letterOf, useWindowEvent } from '../../ui/events';
import { StepButtons } from '../table/moves';
import type { Study } from './study';
import { type Node, pathTo } from './tree';

/** Each position from the start, through the cursor, to the end of its line. */
function lineThrough({ tree, at }: Study): Node[] {
  const node = at.value;
  // Past the end of a game, the only way on is a variation.
  const next = tree.next(node) ?? node.children[0];
  return [tree.root, ...pathTo(node), ...(next ? tree.lineFrom(next) : [])];
}

function goToPly(study: Study, ply: number): void {
  const line = lineThrough(study);
  study.go(line[Math.max(0, ply)] ?? line.at(-1));
}

/** To the next or previous move that was tried at the latest fork. */
function sidestep(study: Study, by: number): void {
  const fork = pathTo(study.at.peek()).findLast(({ parent }) => parent?.children[1]);
  const tried = fork?.parent?.children ?? [];
  if (fork) study.go(tried.at((tried.indexOf(fork) + by) % tried.length));
}

export function TreeStepper({ study }: { study: Study }) {
  const [{ ply }] = [study.at.value, study.edits.value];
  const plies = lineThrough(study).length - 1;
  return <StepButtons ply={ply} plies={plies} onGo={(to) => goToPly(study, to)} />;
}

/** `more` is by `letterOf` a key. */
export function useKeys(study: Study, more: { [key: string]: () => void }): void {
  useWindowEvent('keydown', (event) => {
    const shifted = event.shiftKey && event.key !== '?';
    const modified = event.altKey || event.ctrlKey || event.metaKey || shifted;
    const target = event.target instanceof Element ? event.target : null;
    const isPress = event.key === ' ' && target?.closest('button, a, input');
    const isField = isTyping(event) && !target?.matches('.panel [type=checkbox]');
    if (modified || event.defaultPrevented || isPress || isField) return;
    const { ply } = study.at.peek();
    const actions: typeof more = {
      arrowleft: () => goToPly(study, ply - 1),
      arrowright: () => goToPly(study, ply + 1),
      arrowup: () => sidestep(study, -1),
      arrowdown: () => sidestep(study, 1),
      home: () => goToPly(study, 0),
      end: () => goToPly(study, Infinity),
      ...more,
    };
    const key = letterOf(event);
    if (!actions[key]) return;
    event.preventDefault();
    if (!event.repeat || !more[key]) actions[key]();
  });
}

export function KeysHelp() {
  const rows: [string[], string][] = [
    [['←', '→'], t`Step back and forward`],
    [['↑', '↓'], t`Switch between variations`],
    [['Home', 'End'], t`Go to either end of the line`],
    [[t({ message: 'Space', context: 'key' })], t`Play the best move`],
    [['L'], t`Turn the computer on or off`],
    [['P'], t`Promote the variation`],
    [['Delete'], t`Delete from this move on`],
    [['C'], t`Comment on the position`],
    [['F'], t`Turn the board`],
  ];
  return (
    <div class="stack">
      <p>
        {t`Each move shows by how much its player would finish ahead, with the best play after it. A tick marks an exact value. The others are estimates.`}
      </p>
      <dl class="study-keys">
        {rows.map(([keys, effect]) => (
          <div key={effect}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
