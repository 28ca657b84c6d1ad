import { t } from '@lingui/core/macro';
import { LinkButton } from '../ui/button';
import { useTitle } from './router';

export function Missing({ title, text }: { title: string; text: string }) {
  useTitle(title);
  return (
    <div class="page missing stack">
      <h1>{title}</h1>
      <p class="soft">{text}</p>
      <LinkButton kind="primary" href="./">
        {t`Choose a game`}
      </LinkButton>
    </div>
  );
}
