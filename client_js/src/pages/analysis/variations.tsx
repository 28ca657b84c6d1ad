import { t } from '@lingui/core/macro';
import { useComputed } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Game } from '../../games/catalog';
import { language } from '../../i18n/language';
import { useSize } from '../../ui/size';
import type { RecordedMove } from '../../wire/protocol';
import { colourOf } from '../table/plate';
import type { Study } from './study';
import type { Node } from './tree';

interface Props {
  game: Game;
  study: Study;
  names: string[];
}

export function MoveName({ game, names, made }: Omit<Props, 'study'> & { made: RecordedMove }) {
  const name = game.module.review?.name(made.move) ?? made.move;
  return (
    <>
      <span class="move-seat" style={{ background: colourOf(game, made.seat) }} />
      <span class="sr-only">{names[made.seat]}: </span>
      <span translate={name === made.move ? false : undefined}>{name}</span>
    </>
  );
}

function Move({ node, study, ...naming }: Props & { node: Node }) {
  const current = useComputed(() => study.at.value === node).value;
  return (
    <button type="button" tabIndex={-1} aria-current={current} onClick={() => study.go(node)}>
      <span class="move-number">{node.ply} </span>
      <MoveName {...naming} made={node} />
    </button>
  );
}

/** As in a book: the other moves that could have been played follow the one that was. */
function line(first: Node, props: Props) {
  const { tree } = props.study;
  const aside = (others: Node[]) =>
    others.map((other) => (
      <div key={`line ${idOf(other)}`} class="variation">
        {line(other, props)}
      </div>
    ));
  return tree.lineFrom(first).flatMap((node) => [
    node.parent && <Move key={idOf(node)} {...props} node={node} />,
    node.comment.trim() && (
      <p key={`comment ${idOf(node)}`} dir="auto" translate={false}>
        {node.comment}
      </p>
    ),
    ...(node.parent && node !== first ? aside(tree.variationsAfter(node.parent)) : []),
    ...(tree.next(node) ? [] : aside(node.children)),
  ]);
}

const ids = new WeakMap<Node, number>();
let count = 0;

function idOf(node: Node): number {
  if (!ids.has(node)) ids.set(node, ++count);
  return ids.get(node) ?? 0;
}

export function Variations(props: Props) {
  const { study, names } = props;
  const [{ root }, at, edits] = [study.tree, study.at.value, study.edits.value];
  const box = useRef<HTMLElement>(null);
  // The comment's field and the computer's line take room from it.
  const { width, height } = useSize(box);
  useLayoutEffect(() => {
    const list = box.current;
    const current = list?.querySelector<HTMLElement>('[aria-current=true]');
    // Not scrollIntoView, which would drag a phone's page away from the board.
    if (list) list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
    if (list?.contains(document.activeElement)) list.focus({ preventScroll: true });
  }, [at, edits, width, height]);
  const lines = useMemo(() => line(root, props), [edits, names.join('\n'), language.value]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: one tab stop scrolls it, and arrows step
    <section ref={box} tabIndex={0} class="variations" aria-label={t`Moves`}>
      {lines}
      {!root.children.length && (
        <span class="soft small">{t`Play for either side, or paste a game or a position.`}</span>
      )}
    </section>
  );
}
