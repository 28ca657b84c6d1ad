// The bar where the player is asked, and answers.

import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, classes } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import type { Member } from './box';
import { Spoken, useHover } from './details';
import { Glyph, Pawn } from './glyphs';
import { OWN_LEADERS } from './leaders';
import { Figure } from './pictograms';
import { type Answer, question } from './question';
import { useTable } from './table';
import { counted, memberTitle } from './terms';

function Reading({ move, label, detail }: Answer) {
  const { play } = useTable();
  const guard = useInputGuard();
  return (
    <div class="lz-space-sheet">
      {detail}
      <Button kind="primary" onClick={() => play(move)} {...guard}>
        {t`Choose ${{ leader: label }}`}
      </Button>
    </div>
  );
}

function AnswerButton(answer: Answer) {
  const { move, label, face, detail, primary } = answer;
  const { play, pending, open, byFinger } = useTable();
  const hover = useHover(detail);
  const read = () => open({ title: label, content: <Reading {...answer} /> });
  return (
    <Button
      kind={primary ? 'primary' : undefined}
      class={classes(pending === move && 'pending')}
      title={face && !detail ? label : undefined}
      data-move={move}
      onClick={(click) => (detail && byFinger(click) ? read() : play(move))}
      {...(detail ? hover : {})}
    >
      {face ? <Spoken as={label}>{face}</Spoken> : label}
    </Button>
  );
}

function Members() {
  const { view, seat, actor, pick } = useTable();
  const members = Object.entries(view.reach?.actors ?? {}).filter(([name]) => name !== 'extra');
  return members.map(([member, value]) => (
    <Button
      key={member}
      class="lz-member"
      aria-pressed={actor === member}
      data-member={member}
      onClick={() => pick(member)}
    >
      <Spoken as={t`${{ member: memberTitle(member) }}, worth ${value}`}>
        <Pawn seat={seat ?? 0} member={member as Member} mark={value} />
      </Spoken>
    </Button>
  ));
}

export function Prompt() {
  const table = useTable();
  const { view, legal, own, play, ply, canMove } = table;
  const { text, more, answers } = question(table);
  const guard = useInputGuard(`${text} ${more} ${answers.map(({ move }) => move)} ${view.turns}`);
  const words = useRef<HTMLParagraphElement>(null);

  // Each step replaces the buttons, so the keyboard is led back to the question.
  useLayoutEffect(() => {
    if (!canMove) return;
    const focused = document.activeElement;
    const lost = focused === document.body || focused?.closest('.lz-spot, .lz-prompt');
    if (lost) words.current?.focus({ preventScroll: true });
    else table.announce(text);
  }, [ply, canMove]);

  const leading = legal.some((move) => /^(play|activate|discard) /.test(move));
  const ready = legal.some((move) => /^(play|activate) /.test(move));
  const servants = counted(view.reach?.servant_rate ?? 1, 'servant');
  const spare = t`Spend ${servants} now for +1. Those that a space needs are spent for you.`;
  return (
    <section
      class={classes('lz-prompt reading', legal.length > 0 && 'asking')}
      aria-label={t`Your move`}
    >
      <p ref={words} class="lz-question" tabIndex={-1}>
        <strong>{text}</strong> {more && <span>{more}</span>}
      </p>
      {own && legal.length > 0 && (
        <div class="lz-answers">
          {!legal.includes('pass') && <Members />}
          <div class="lz-guard" {...guard}>
            {answers.map((answer) => (
              <AnswerButton key={answer.move} {...answer} />
            ))}
          </div>
        </div>
      )}
      <div class="lz-answers lz-tools">
        {legal.includes('servant') && (
          <Button kind="quiet" title={spare} data-move="servant" onClick={() => play('servant')}>
            <Spoken as={spare}>
              <Glyph name="servant" />
              <Figure>+1</Figure>
            </Spoken>
          </Button>
        )}
        {leading && (
          <Button
            class={classes(ready && 'ready')}
            aria-label={t({ message: 'Leaders', context: 'lorenzo' })}
            onClick={() => table.open(OWN_LEADERS)}
          >
            <Glyph name="leader" />
            <span class="lz-roomy">{t({ message: 'Leaders', context: 'lorenzo' })}</span>
          </Button>
        )}
        {legal.includes('undo') && (
          <Button
            icon="undo"
            aria-label={t({ message: 'Undo', context: 'lorenzo' })}
            data-move="undo"
            onClick={() => play('undo')}
          >
            <span class="lz-roomy">{t({ message: 'Undo', context: 'lorenzo' })}</span>
          </Button>
        )}
      </div>
    </section>
  );
}
