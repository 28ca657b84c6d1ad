import { t } from '@lingui/core/macro';
import { useEffect, useState } from 'preact/hooks';
import { navigate, rememberVisit } from '../../app/router';
import { useKept } from '../../app/visits';
import type { Game } from '../../games/catalog';
import type { Editor, Position, SetOptions } from '../../games/editor';
import { post, Refused } from '../../net/http';
import { Button } from '../../ui/button';
import { Segmented } from '../../ui/fields';
import { explain, toast } from '../../ui/notices';
import type { Record } from '../../wire/protocol';
import { Bar, Table } from '../table/table';
import { openAnalysis } from './open';
import { PasteForm, usePaste } from './paste';

const CHECKED_AFTER = 250;
const UNCHECKED = undefined;

interface Props {
  game: Game;
  editor: Editor;
  options: SetOptions;
  onChange(options: SetOptions): void;
  onClose(): void;
}

/** A position's rows tell the size of the board, so only the other options stay. */
export function withPosition(options: Record['options'], position: Position): SetOptions {
  const { pits: _pits, stones: _stones, ...rules } = options;
  return { ...rules, position };
}

/** Why the rules won't start from there, or null if they will. */
function objection(record: Record): Promise<unknown> {
  return post('api/replay?views=false', JSON.stringify(record)).then(
    () => null,
    (error) => error,
  );
}

/** A position is made by clicking or pasting, and then analysed or played. */
export function SetUp({ game, editor, options, onChange, onClose }: Props) {
  const { position } = options;
  const record = { format: 1, game: game.id, options, moves: [] };
  const [brush, setBrush] = useKept('brush', 0);
  const [problem, setProblem] = useState<unknown>(UNCHECKED);
  const sides = game.module.sides?.map(({ name }) => name) ?? [];
  const place = (position: Position) => onChange({ ...options, position });

  useEffect(() => {
    let isLatest = true;
    const timer = setTimeout(async () => {
      const error = await objection(record);
      if (isLatest && !(error instanceof Refused && error.passing)) setProblem(error);
    }, CHECKED_AFTER);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [options]);

  const ifPossible = (go: () => void) => async () => {
    const isHere = rememberVisit();
    const error = await objection(record);
    if (!isHere()) return;
    setProblem(error);
    if (error) toast(explain(error));
    else go();
  };
  function analyse(record: Record): void {
    onClose();
    openAnalysis({ record, ply: record.moves.length });
  }
  const play = (fragment: string) => {
    const query = Object.entries(options).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]);
    return ifPossible(() => navigate(`new/${game.id}?${new URLSearchParams(query)}${fragment}`));
  };
  function onRecord(read: Record): void {
    const isBare = read.game === game.id && read.options.position && !read.moves.length;
    if (isBare)
      onChange(withPosition({ ...options, ...read.options }, read.options.position as Position));
    else analyse(read);
  }
  usePaste({ game: game.id, onRecord });
  // There is always a note, or the board would move under the hand that is editing it.
  const allowed = problem === UNCHECKED ? '…' : t`A game can start from this position.`;

  return (
    <div class="study set-up">
      <Table
        game={game}
        ply={0}
        nearest={0}
        plates={[]}
        board={<editor.Board {...{ position, brush }} names={sides} onChange={place} />}
        stepper={
          <Segmented
            label={t`A click on the board`}
            value={brush}
            choices={editor.brushes().map((label, value) => ({ value, label }))}
            onChange={setBrush}
          />
        }
        bar={
          <Bar
            headline={t`Set up a position`}
            detail={editor.describe(position)}
            note={explain(problem) || allowed}
            meaning="analyse"
          >
            <Button kind="primary" icon="search" onClick={ifPossible(() => analyse(record))}>
              {t`Analyse`}
            </Button>
          </Bar>
        }
        panel={
          <>
            <div class="set-up-tools stack">
              <Segmented<0 | 1>
                label={t`To move`}
                value={position.turn}
                choices={sides.map((label, seat) => ({ value: seat ? 1 : 0, label }))}
                onChange={(turn) => place({ ...position, turn })}
              />
              <div class="row">
                <Button small icon="restart" onClick={() => place(editor.usual(position))}>
                  {t`Usual start`}
                </Button>
                <Button small icon="close" onClick={() => place(editor.cleared(position))}>
                  {t`Clear the board`}
                </Button>
              </div>
              {editor.Tools && <editor.Tools options={options} onChange={onChange} />}
              <PasteForm game={game.id} shown={editor.write(position)} onRecord={onRecord} />
            </div>
            <div class="panel-actions">
              <Button kind="quiet" icon="link" onClick={play('')}>
                {t`Play a friend`}
              </Button>
              <Button kind="quiet" icon="bot" onClick={play('#computer')}>
                {t`Play the computer`}
              </Button>
              <Button kind="quiet" icon="undo" onClick={onClose}>
                {t`Cancel`}
              </Button>
            </div>
          </>
        }
      />
      <p class="sr-only" role="status">
        {explain(problem)}
      </p>
    </div>
  );
}
