import { plural, t } from '@lingui/core/macro';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { absolute } from '../../app/root';
import { useKept } from '../../app/visits';
import type { Game } from '../../games/catalog';
import { sentences } from '../../i18n/formats';
import { Button } from '../../ui/button';
import { confirm, Dialog } from '../../ui/dialog';
import type { IconName } from '../../ui/icon';
import { Loading, useLoaded } from '../../ui/lazy';
import { isolated } from '../../ui/names';
import { announce } from '../../ui/notices';
import { ShareLink } from '../../ui/share';
import type { Findings, Record, Step } from '../../wire/protocol';
import { namesIn } from '../replay/names';
import { standingWords, termsOf } from '../review/words';
import { narrate } from '../table/moves';
import { Downloads, PlayOn } from '../table/save';
import { showBoard } from '../table/show-board';
import { Bar, Table } from '../table/table';
import { howItEnded, verdict } from '../words';
import { fragmentOf, useAddress } from './address';
import { platesAt, StudyBoard } from './board';
import { useEngine } from './engine';
import { EnginePanel, engineOn } from './engine-panel';
import { openAnalysis } from './open';
import { PasteForm, usePaste } from './paste';
import { type Study, useShown } from './study';
import { subtree } from './tree';
import { Gauge, type Lead } from './values';
import { Variations } from './variations';
import { KeysHelp, TreeStepper, useKeys } from './walking';

const LEVEL: Lead = { margin: 0, exact: false, standing: 0 };

function leadAt({ result, to_move }: Step, findings?: Findings): Lead | undefined {
  const [first = 0, second = 0] = result?.scores ?? [];
  if (result) return { margin: first - second, exact: true, standing: Math.sign(first - second) };
  const best = findings?.moves[0];
  if (!findings || !best) return;
  // Until all are proven, a guess may yet turn out to be the best move.
  const exact = findings.moves.every((one) => one.exact);
  return { margin: to_move[0] ? -best.value : best.value, exact, standing: findings.standing };
}

function Share({ game, study }: { game: Game; study: Study }) {
  const { value: fragment } = useLoaded(() => fragmentOf(study));
  const label = t`Link to this analysis`;
  if (!fragment) return <Loading />;
  return (
    <div class="stack">
      <div class="field">
        <span class="field-label">{label}</span>
        <ShareLink label={label} link={absolute(`analysis/${game.id}#${fragment}`)} qr={false} />
        <p class="soft small">{t`The link itself holds every variation and comment, as they are now.`}</p>
      </div>
      <Downloads game={game} record={study.tree.record()} />
    </div>
  );
}

function CommentField({ study, onDone }: { study: Study; onDone(): void }) {
  const [node] = [study.at.value, study.edits.value];
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    // The focus brings only the caret's line into sight.
    field.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <div class="study-comment">
      <textarea
        ref={field}
        class="input"
        dir="auto"
        rows={2}
        aria-label={t`Comment on the position`}
        placeholder={t`Comment on the position`}
        value={node.comment}
        onInput={({ currentTarget }) => study.comment(node, currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === 'Escape' && !isComposing && onDone()}
      />
    </div>
  );
}

interface Props {
  game: Game;
  study: Study;
  nearest: number;
  onSetUp(from: Step): void;
}

export function StudyTable({ game, study, onSetUp, ...first }: Props) {
  const { tree } = study;
  const [at] = [study.at.value, study.edits.value];
  const shown = useShown(study);
  const engine = useEngine(tree, engineOn.value && at.step?.to_move.length ? at : null);
  const [nearest, setNearest] = useKept('nearest', first.nearest);
  const [commenting, setCommenting] = useState(false);
  const [open, setOpen] = useState<'keys' | 'share' | 'paste' | 'play' | null>(null);
  const lastLead = useRef(LEVEL);
  const close = () => setOpen(null);
  const plainNames = namesIn(game, tree.source);
  const names = plainNames.map(isolated);
  const onRecord = (record: Record) => openAnalysis({ record, ply: record.moves.length });
  useAddress(study);
  usePaste({ game: game.id, onRecord });

  async function cut() {
    const doomed = subtree(at);
    const count = doomed.length;
    const question = {
      title: plural(count, { one: 'Delete # move?', other: 'Delete # moves?' }),
      text: t`This move goes, with all that follows it and their comments.`,
      action: t`Delete`,
    };
    if (at.parent && ((count === 1 && !at.comment) || (await confirm(question)))) study.cut(at);
  }
  const play = (move: string) => study.play({ seat: at.step?.to_move[0] ?? 0, move });
  const best = engine.findings?.moves[0]?.move;
  useKeys(study, {
    ' ': () => best && play(best),
    l: () => {
      engineOn.value = !engineOn.value;
    },
    p: () => study.promote(at),
    delete: cut,
    c: () => setCommenting(!commenting),
    f: () => setNearest(1 - nearest),
    '?': () => setOpen('keys'),
  });

  const told = narrate(game, shown?.step.last, names);
  useEffect(() => {
    if (shown) announce(sentences(t`Move ${{ ply: shown.step.ply }}.`, told, shown.node.comment));
  }, [shown]);
  if (!shown) return <Loading error={study.problem.value?.message} />;

  const { step, node } = shown;
  const { result, ply } = step;
  const ending = result ?? tree.resultAt(node);
  const lead = node === at ? leadAt(step, engine.findings) : undefined;
  lastLead.current = lead ?? lastLead.current;
  const standing =
    lead && !result ? standingWords(lead.margin, lead.exact, termsOf(game, names)) : '';
  const name = names[step.to_move[0] ?? 0] ?? '';
  const headline = result ? verdict(result, names, null) : t`${name} to move`;
  const action = (icon: IconName, label: string, onClick: () => void, more = {}) => (
    <Button kind="quiet" icon={icon} onClick={onClick} {...more}>
      {label}
    </Button>
  );
  return (
    <div class="study">
      <Table
        {...{ game, ply, nearest }}
        plates={platesAt(game, shown, names)}
        stepper={<TreeStepper study={study} />}
        board={
          <StudyBoard
            {...{ game, shown, nearest }}
            record={tree.source}
            names={plainNames}
            pending={at.parent === node ? at.move : null}
            findings={engine.findings}
            onPlay={node === at ? play : null}
            gauge={
              engineOn.value && (
                <Gauge
                  lead={lastLead.current}
                  stale={!lead}
                  label={result ? headline : standing || t`Not judged yet`}
                  colours={game.module.sides?.map(({ colour }) => colour) ?? []}
                  nearest={nearest}
                />
              )
            }
          />
        }
        bar={
          <Bar
            names={names}
            meaning="play on"
            headline={headline}
            detail={
              study.problem.value?.message ||
              node.comment.trim() ||
              sentences(result ? '' : told, ending ? howItEnded(ending, names) : '')
            }
          >
            {!result && (
              <Button icon="play" onClick={() => setOpen('play')}>
                {t`Play on`}
              </Button>
            )}
          </Bar>
        }
        panel={
          <>
            <div class="panel-heading">
              <div>
                <strong>{game.name}</strong>
                <p class="soft small">{t`Analysis board`}</p>
              </div>
              <Button
                kind="quiet"
                icon="flip"
                label={t`Turn the board`}
                onClick={() => setNearest(1 - nearest)}
              />
              <Button
                kind="quiet"
                icon="book"
                label={t`Values and keys`}
                onClick={() => setOpen('keys')}
              />
              <Button
                kind="quiet"
                icon="download"
                label={t`Share and save`}
                onClick={() => setOpen('share')}
              />
            </div>
            <EnginePanel {...{ game, study, names, engine, standing }} over={!!result} />
            <Variations {...{ game, study, names }} />
            {commenting && <CommentField study={study} onDone={() => setCommenting(false)} />}
            <div class="panel-actions">
              {action('promote', t`Promote`, () => study.promote(at), {
                'aria-disabled': !tree.branchOf(at),
              })}
              {action('close', t`Delete`, cut, { 'aria-disabled': !at.parent })}
              {action('chat', t`Comment`, () => setCommenting(!commenting), {
                'aria-pressed': commenting,
              })}
              {action('edit', t`Set up`, () => {
                onSetUp(step);
                showBoard();
              })}
              {action('upload', t`Paste`, () => setOpen('paste'))}
            </div>
          </>
        }
      />
      {open === 'keys' && (
        <Dialog title={t`Values and keys`} onClose={close}>
          <KeysHelp />
        </Dialog>
      )}
      {open === 'share' && (
        <Dialog title={t`Share and save`} onClose={close}>
          <Share game={game} study={study} />
        </Dialog>
      )}
      {open === 'paste' && (
        <Dialog title={t`Paste`} onClose={close}>
          <PasteForm game={game.id} onRecord={onRecord} />
        </Dialog>
      )}
      {open === 'play' && (
        <Dialog
          title={ply ? t`Play on from move ${ply}` : t`Play on from the start`}
          onClose={close}
        >
          <PlayOn {...{ game, names }} record={tree.recordTo(node)} position={step} />
        </Dialog>
      )}
    </div>
  );
}
