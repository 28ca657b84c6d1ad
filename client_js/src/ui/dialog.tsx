import { t } from '@lingui/core/macro';
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button, classes } from './button';
import { useInputGuard, useSeenAt } from './input-guard';

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // The second tap of a double tap would land on the backdrop, and close it again.
  const closedby = useSeenAt() === null ? 'closerequest' : 'any';
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    // A dialog that is removed, rather than closed, doesn't hand the focus back by itself.
    return () => queueMicrotask(() => (opener as HTMLElement | null)?.focus());
  }, []);
  return (
    <dialog
      ref={element}
      class={classes('dialog card', wide && 'wide')}
      aria-labelledby={heading}
      onClose={onClose}
      {...{ closedby }}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <Button kind="quiet" icon="close" label={t`Close`} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

interface Question {
  title: string;
  text: string;
  /** The label of the button that says yes. */
  action: string;
}

const asked = signal<(Question & { answer(yes: boolean): void }) | null>(null);

/** Asks before something that can't be undone. */
export function confirm(question: Question): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      asked.value = null;
      resolve(yes);
    };
    asked.value = { ...question, answer };
  });
}

/** An open question is answered with no when `subject` changes, or the caller goes. */
export function useQuestionLapse(subject: unknown, concerns = (_: Question) => true): void {
  useLayoutEffect(
    () => () => {
      const question = asked.peek();
      if (question && concerns(question)) question.answer(false);
    },
    [subject],
  );
}

export function Confirmation() {
  useQuestionLapse(null);
  const guard = useInputGuard(asked.value);
  if (!asked.value) return null;
  const { title, text, action, answer } = asked.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <div class="stack">
        <p>{text}</p>
        <div class="row dialog-actions" {...guard}>
          <Button onClick={() => answer(false)}>{t`Cancel`}</Button>
          <Button kind="primary" onClick={() => answer(true)}>
            {action}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
