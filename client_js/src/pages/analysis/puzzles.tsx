// The mistakes that a review found, each set as a puzzle: find a better move.
import { t } from '@lingui/core/macro';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import type { Game } from '../../games/catalog';
import { sentences } from '../../i18n/formats';
import { apart } from '../../i18n/phrases';
import { Button } from '../../ui/button';
import { Icon } from '../../ui/icon';
import { Loading } from '../../ui/lazy';
import { isolated } from '../../ui/names';
import { announce } from '../../ui/notices';
import { playSound } from '../../ui/sound';
import type { Analysis } from '../../wire/protocol';
import { namesIn } from '../replay/names';
import { termsOf } from '../review/words';
import { showBoard } from '../table/show-board';
import { Bar, Table } from '../table/table';
import { platesAt, StudyBoard } from './board';
import { useEngine } from './engine';
import { type Mistake, openAnalysis } from './open';
import { type Study, useShown } from './study';

/** Of thinking, before another move than the review's own is judged. */
const SECONDS_TO_JUDGE = 0.7;

/** `found` is at the first try, and `helped` after a wrong one. */
type Outcome = 'found' | 'helped' | 'shown';

/** Any move will do that beats the one played and is no mistake itself. Null until it is known. */
function isGood(move: string, mistake: Mistake, analysis?: Analysis): boolean | null {
  if (move === mistake.best || move === mistake.move) return move === mistake.best;
  if (!analysis?.findings || (!analysis.done && analysis.seconds < SECONDS_TO_JUDGE)) return null;
  const [tried, played] = [move, mistake.move].map((name) =>
    analysis.findings?.moves.find((one) => one.move === name),
  );
  return !!tried && !!played && !tried.grade && tried.value > played.value;
}

interface Props {
  game: Game;
  study: Study;
  mistakes: Mistake[];
}

export default function Puzzles({ game, study, mistakes }: Props) {
  const { tree } = study;
  const [line] = useState(() => tree.lineFrom(tree.root));
  const [number, setNumber] = useKept('puzzle', 0);
  const [outcomes, setOutcomes] = useKept<{ [number: number]: Outcome }>('outcomes', {});
  const [tried, setTried] = useState<{ move: string; good: boolean | null } | 'shown' | null>(null);
  const mistake = mistakes[number] ?? { ply: 0, move: '', best: '' };
  const node = line[mistake.ply] ?? tree.root;
  const seat = line[mistake.ply + 1]?.seat ?? 0;
  useLayoutEffect(() => study.go(node), [node]);
  const shown = useShown(study);
  const engine = useEngine(tree, node);
  const attempt = tried === 'shown' ? null : tried;

  const note = (outcome: Outcome) => setOutcomes({ [number]: outcome, ...outcomes });
  useLayoutEffect(() => {
    const good = attempt?.good === null ? isGood(attempt.move, mistake, engine.analysis) : null;
    if (!attempt || good === null) return;
    setTried({ ...attempt, good });
    note(good ? 'found' : 'helped');
    playSound(good ? 'good' : 'refuse');
    if (good) study.play({ seat, move: attempt.move });
  });
  function pose(next: number): void {
    setNumber(next);
    setTried(null);
    study.go(line[mistakes[next]?.ply ?? 0]);
    showBoard();
  }

  const plainNames = namesIn(game, tree.source);
  const names = plainNames.map(isolated);
  const named = (move: string) => apart(termsOf(game, names).name(move));
  const [name, played, best] = [names[seat] ?? '', named(mistake.move), named(mistake.best)];
  const isSettled = tried === 'shown' || !!attempt?.good;
  const isLast = number === mistakes.length - 1;
  const [found, total] = [
    Object.values(outcomes).filter((one) => one === 'found').length,
    mistakes.length,
  ];
  const score = t`Found at the first try: ${found} of ${total}.`;

  let [headline, detail] = [t`Find a better move`, t`${name} played ${played} here.`];
  if (tried === 'shown') [headline, detail] = [t`The answer`, t`${best} was better.`];
  else if (attempt?.good === null)
    [headline, detail] = [engine.problem ? t`Try again` : t`Thinking…`, engine.problem];
  else if (attempt?.move === mistake.move)
    [headline, detail] = [t`Try again`, t`That is the move that was played.`];
  else if (attempt && !attempt.good)
    [headline, detail] = [
      t`Try again`,
      t`There is a better move than ${{ move: named(attempt.move) }}.`,
    ];
  else if (attempt) [headline, detail] = [t`Well found`, t`That is better than ${played}.`];
  if (attempt?.good && isLast) detail = score;
  useEffect(() => announce(sentences(headline, detail)), [headline, detail]);
  if (!shown) return <Loading error={study.problem.value?.message} />;

  const isPosed = shown.node === node;
  const worse = attempt?.good === false ? attempt.move : mistake.move;
  const analyse = () => openAnalysis({ record: tree.source, ply: mistake.ply, nearest: seat });
  const words = { found: t`Found`, helped: t`Missed at first`, shown: t`Answer shown` };
  return (
    <div class="study puzzles">
      <Table
        game={game}
        ply={shown.step.ply}
        nearest={seat}
        plates={platesAt(game, shown, names)}
        board={
          <StudyBoard
            {...{ game, shown }}
            record={tree.source}
            names={plainNames}
            nearest={seat}
            pending={isPosed && attempt?.good === null && !engine.problem ? attempt.move : null}
            advice={
              isPosed ? { seat, best: tried === 'shown' ? mistake.best : '', worse } : undefined
            }
            onPlay={isPosed && !isSettled ? (move) => setTried({ move, good: null }) : null}
          />
        }
        bar={
          <Bar
            {...{ names, headline }}
            detail={study.problem.value?.message ?? detail}
            meaning={`${number} ${isSettled}`}
          >
            {!isSettled ? (
              <Button
                onClick={() => {
                  setTried('shown');
                  note('shown');
                }}
              >
                {t`Show me`}
              </Button>
            ) : isLast ? (
              <Button kind="primary" onClick={() => history.back()}>
                {t`Done`}
              </Button>
            ) : (
              <Button kind="primary" onClick={() => pose(number + 1)}>
                {t`Next`}
              </Button>
            )}
          </Bar>
        }
        panel={
          <>
            <div class="panel-heading">
              <div>
                <strong>{t`Mistake ${{ number: number + 1 }} of ${total}`}</strong>
                <p class="soft small">{score}</p>
              </div>
            </div>
            <ol class="moves wide">
              {mistakes.map(({ ply }, at) => {
                const outcome = outcomes[at];
                return (
                  <li key={ply}>
                    <button type="button" aria-current={at === number} onClick={() => pose(at)}>
                      {t`Move ${{ ply: ply + 1 }}`}
                      {outcome && (
                        <span class={`puzzle-outcome puzzle-${outcome} small`}>
                          <Icon name={outcome === 'found' ? 'check' : 'close'} /> {words[outcome]}
                        </span>
                      )}
                    </button>
                  </li>
                );
              })}
            </ol>
            <div class="panel-actions">
              <Button kind="quiet" icon="search" onClick={analyse}>
                {t`Analyse`}
              </Button>
              <Button kind="quiet" icon="undo" onClick={() => history.back()}>
                {t`Back to the game`}
              </Button>
            </div>
          </>
        }
      />
    </div>
  );
}
