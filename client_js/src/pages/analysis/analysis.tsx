import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { Missing } from '../../app/missing';
import { useTitle } from '../../app/router';
import { useKept } from '../../app/visits';
import { type Game, loadGame } from '../../games/catalog';
import type { Editor, SetOptions } from '../../games/editor';
import { useWindowEvent } from '../../ui/events';
import { Loading, lazy, useLoaded } from '../../ui/lazy';
import { isAtAddress, studyIn, unwrittenStudy } from './address';
import { ANALYSED, loadEditor } from './editors';
import type { Opened } from './open';
import { SetUp, withPosition } from './set-up';
import { Study } from './study';
import { StudyTable } from './study-table';
import './analysis.css';
import './board.css';

const GameChoice = lazy(() => import('./game-choice'));
const Puzzles = lazy(() => import('./puzzles'));

/** The address has the latest, once anything has been done. */
async function openStudy(game: string, opened?: Opened): Promise<Study | null> {
  const unwritten = unwrittenStudy();
  if (unwritten) return unwritten;
  if (location.hash) return studyIn(location.hash.slice(1), game);
  const record = opened?.record ?? { format: 1, game, options: {}, moves: [] };
  return new Study(record, (tree) => tree.lineFrom(tree.root)[opened?.ply ?? 0]);
}

interface Parts {
  game: Game;
  editor: Editor;
  study: Study;
  opened?: Opened;
}

function Modes({ game, editor, study, opened }: Parts) {
  const isAsked = new URLSearchParams(location.search).has('set-up') && !location.hash;
  const [draft, setDraft] = useKept<SetOptions | null>(
    'position',
    isAsked ? { position: editor.usual() } : null,
  );
  const { name } = game;
  useTitle(t`Analysis board: ${{ game: name }}`);
  if (opened?.mistakes) return <Puzzles {...{ game, study }} mistakes={opened.mistakes} />;
  if (draft)
    return (
      <SetUp
        {...{ game, editor }}
        options={draft}
        onChange={setDraft}
        onClose={() => setDraft(null)}
      />
    );
  return (
    <StudyTable
      {...{ game, study }}
      nearest={opened?.nearest ?? 0}
      onSetUp={({ view, to_move }) => {
        const position = editor.positionOf(view, to_move[0] ? 1 : 0);
        setDraft(withPosition(study.tree.source.options, position));
      }}
    />
  );
}

function Board({ id }: { id: string }) {
  const [opened] = useState<Opened | undefined>(history.state?.opened);
  const [kept, keep] = useKept<Study | null>('study', null);
  const [links, setLinks] = useState(0);
  const { value, error } = useLoaded(async () => {
    const study = kept && isAtAddress(kept) ? kept : openStudy(id, opened);
    const parts = await Promise.all([loadGame(id), loadEditor(id), study]);
    keep(parts[2]);
    return parts;
  }, links);
  useWindowEvent('hashchange', () => (value?.[2] && isAtAddress(value[2])) || setLinks(links + 1));
  if (!value?.[1]) return <Loading error={error} />;
  if (!value[2])
    return (
      <Missing
        title={t`Analysis board`}
        text={t`This link is damaged. It may have been cut short when it was sent.`}
      />
    );
  return <Modes game={value[0]} editor={value[1]} study={value[2]} opened={opened} />;
}

export default function Analysis({ id }: { id?: string }) {
  if (!id) return <GameChoice />;
  if (ANALYSED.includes(id)) return <Board id={id} />;
  return <Missing title={t`No such page`} text={t`That game has no analysis board.`} />;
}
