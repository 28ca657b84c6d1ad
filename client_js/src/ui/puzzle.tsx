// What every game with a board of one's own has: undo, redo, restart, a hint, a "stuck" notice.
import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { BoardProps } from '../games/module';
import { sentences } from '../i18n/formats';
import type { Hint } from '../wire/protocol';
import { Button, classes } from './button';
import { isTyping, letterOf, useWindowEvent } from './events';
import { Icon, type IconName } from './icon';
import { toastError } from './notices';
import './puzzle.css';

type Table = Pick<
  BoardProps<unknown, unknown>,
  'canMove' | 'play' | 'hint' | 'noHints' | 'restart'
>;

export interface Hints {
  /** The answer for the present position, once asked for. */
  shown: Hint | null;
  thinking: boolean;
  ask(): void;
}

/** `position` changes whenever the board does, so that a late answer is never shown on another. */
export function useHints(table: Table, position: string): Hints {
  const [asked, setAsked] = useState<{ position: string; hint?: Hint } | null>(null);
  const current = asked?.position === position ? asked : null;
  if (asked && !current) setAsked(null);
  const thinking = current !== null && !current.hint;
  function ask(): void {
    if (thinking) return;
    const question = { position };
    const settle = (answer: typeof asked) => setAsked((now) => (now === question ? answer : now));
    setAsked(question);
    table.hint().then(
      (hint) => settle({ position, hint }),
      (error) => {
        settle(null);
        toastError(error);
      },
    );
  }
  return { shown: current?.hint ?? null, thinking, ask };
}

/** A button of the bar. It keeps the focus while it is shut, as it is during every move. */
export function Tool(props: { icon: IconName; name: string; open: boolean; act(): void }) {
  return (
    <Button
      icon={props.icon}
      aria-disabled={!props.open || undefined}
      onClick={() => props.open && props.act()}
    >
      {props.name}
    </Button>
  );
}

interface BarProps {
  table: Table;
  canUndo: boolean;
  canRedo: boolean;
  hints: Hints;
  /** More Tools. */
  children?: ComponentChildren;
}

/** Also takes the keys Ctrl+Z, Ctrl+Shift+Z or Ctrl+Y, and H. */
export function PuzzleBar({ table, canUndo, canRedo, hints, children }: BarProps) {
  const { canMove, noHints, restart } = table;
  const undo = { open: canMove && canUndo, act: () => table.play('undo') };
  const redo = { open: canMove && canRedo, act: () => table.play('redo') };
  const hint = { open: canMove && !noHints && !hints.thinking, act: hints.ask };
  useWindowEvent('keydown', (event) => {
    if (isTyping(event) || event.altKey) return;
    const keys: Record<string, typeof undo> =
      event.ctrlKey || event.metaKey ? { z: event.shiftKey ? redo : undo, y: redo } : { h: hint };
    const tool = keys[letterOf(event)];
    if (!tool) return;
    event.preventDefault();
    if (tool.open) tool.act();
  });
  return (
    <div class="puzzle-bar reading">
      <Tool icon="undo" name={t`Undo`} {...undo} />
      <Tool icon="redo" name={t`Redo`} {...redo} />
      {!noHints && <Tool icon="hint" name={t`Hint`} {...hint} />}
      {children}
      {restart && <Tool icon="restart" name={t`Restart`} open act={restart} />}
    </div>
  );
}

/** One or two lines of advice. It is always there, so that screen readers hear it change. */
export function PuzzleNote(props: { tone?: 'hint' | 'stuck'; children?: ComponentChildren }) {
  return (
    <p class={classes('puzzle-note reading', props.tone)} role="status">
      {props.tone && <Icon name={props.tone === 'hint' ? 'hint' : 'warning'} />}
      <span>{props.children}</span>
    </p>
  );
}

interface HintNoteProps {
  hints: Hints;
  /** A hinted move in words. */
  tell(move: string): string;
  stuck: string | false;
  /** What to say otherwise. */
  children?: ComponentChildren;
}

export function HintNote({ hints: { thinking, shown }, tell, stuck, children }: HintNoteProps) {
  if (thinking) return <PuzzleNote tone="hint">{t`Looking for a way…`}</PuzzleNote>;
  if (shown) {
    return (
      <PuzzleNote tone="hint">
        {sentences(shown.move && tell(shown.move), shown.message)}
      </PuzzleNote>
    );
  }
  return <PuzzleNote tone={stuck ? 'stuck' : undefined}>{stuck || children}</PuzzleNote>;
}
