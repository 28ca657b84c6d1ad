import { plural, t } from '@lingui/core/macro';
import { useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import { language } from '../../i18n/language';
import { Button } from '../../ui/button';
import { announce } from '../../ui/notices';
import { showBoard } from '../table/show-board';
import { verdict as resultWords } from '../words';
import type { Note, Reviewed, Subject } from './entry';
import { Graph } from './graph';
import { useJudgements } from './judgements';
import { Summary } from './summary';
import { blame, GRADE_SIGNS, noteOn, standingWords, termsOf, type Verdict, worstOf } from './words';
import './panel.css';

interface Props extends Reviewed {
  subject: Subject;
  /** Called with a note for each position that has been judged. */
  onNotes(notes: Note[]): void;
}

export default function Panel({ subject, onNotes, ...reviewed }: Props) {
  const { game, timeline, names, result } = reviewed;
  const { judged, problem, retry } = useJudgements(subject);
  const [ply, plies, moves] = [timeline.ply.value, timeline.plies.value, timeline.moves.value];
  const terms = termsOf(game, names);
  const colours = game.module.sides?.map(({ colour }) => colour) ?? [];

  const verdicts = useMemo(() => {
    const known: Verdict[] = [];
    for (const [at, judgement] of judged.entries()) {
      const made = moves.get(at + 1);
      if (!made) break;
      known.push({ ...judgement, ply: at, seat: made.seat, move: made.move });
    }
    return known;
  }, [judged, moves]);
  const notes = useMemo(
    () => verdicts.map((verdict) => noteOn(verdict, terms)),
    [verdicts, language.value],
  );
  useLayoutEffect(() => {
    onNotes(notes);
    return () => onNotes([]);
  }, [notes]);

  const done = verdicts.length === plies;
  const worst = worstOf(verdicts);
  const comment = notes[ply]?.comment;
  useEffect(() => {
    if (comment) announce(comment);
  }, [comment, ply]);
  useEffect(() => {
    if (done)
      announce(
        t`The review is ready, with ${plural({ count: worst.length }, { one: '# mistake', other: '# mistakes' })} marked.`,
      );
  }, [done]);

  const [next, last] = [verdicts[ply], verdicts[ply - 1]];
  let caption = t`Not judged yet`;
  if (next) caption = standingWords(next.before, next.exact, terms);
  else if (last && ply === plies && result?.reason === 'finished')
    caption = resultWords(result, names, null);
  else if (last) caption = standingWords(last.after, last.exact, terms);
  const standings = verdicts.map(({ standing }) => standing[0]);
  standings.push(...(verdicts.at(-1)?.standing.slice(1) ?? []));

  return (
    <>
      <h2 class="review-caption">{done || next ? caption : t`Reviewing…`}</h2>
      <Graph
        {...{ standings, plies, ply, colours, caption }}
        marked={worst}
        onGo={(to) => timeline.go(to)}
      />
      {problem ? (
        <div class="review-status">
          <p class="problem small" role="alert">
            {problem}
          </p>
          <Button small onClick={retry}>
            {t`Try again`}
          </Button>
        </div>
      ) : (
        !done && (
          <label class="review-status soft small">
            <progress max={plies} value={verdicts.length} />
            {t`${{ judged: verdicts.length }} of ${plural(plies, { one: '# move', other: '# moves' })}`}
          </label>
        )
      )}
      {worst.length ? (
        <ol class="moves review-worst" aria-label={t`Worst mistakes`}>
          {worst.map((verdict) => (
            <li key={verdict.ply}>
              <button
                type="button"
                aria-current={verdict.ply === ply}
                onClick={() => {
                  timeline.go(verdict.ply);
                  showBoard();
                }}
              >
                <span
                  class={`review-sign review-${verdict.grade}`}
                  data-sign={verdict.grade && GRADE_SIGNS[verdict.grade]}
                  aria-hidden="true"
                />
                <span class="move-number">{verdict.ply + 1}</span>
                <span class="move-seat" style={{ background: colours[verdict.seat] }} />
                <span class="sr-only">{blame(verdict, names)} </span>
                {terms.name(verdict.move)}
              </button>
            </li>
          ))}
        </ol>
      ) : (
        done && <p class="review-status soft small">{t`Neither side made a serious mistake.`}</p>
      )}
      {done && <Summary {...reviewed} verdicts={verdicts} />}
    </>
  );
}
