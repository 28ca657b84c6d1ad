import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useAttempt } from './attempt';
import { Button } from './button';
import { useInputGuard } from './input-guard';
import { explain } from './notices';

interface Props {
  /** The label of the button that sends it. */
  action: string;
  onSubmit(): Promise<void>;
  onClose(): void;
  children: ComponentChildren;
}

/** Closes once it is sent. If it is refused, it says why and keeps what was typed. */
export function DialogForm({ action, onSubmit, onClose, children }: Props) {
  const { busy, problem, attempt } = useAttempt();
  const submit = (event: Event) => {
    event.preventDefault();
    void attempt(() => onSubmit().then(onClose));
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      {!!problem && (
        <p class="problem" role="alert">
          {explain(problem)}
        </p>
      )}
      <div class="row dialog-actions" {...useInputGuard(action)}>
        <Button onClick={onClose}>{t`Cancel`}</Button>
        <Button kind="primary" type="submit" disabled={busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}
