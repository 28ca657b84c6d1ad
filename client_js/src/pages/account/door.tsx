import type { ComponentChildren } from 'preact';
import { useTitle } from '../../app/router';
import './account.css';

interface DoorProps {
  title: string;
  text?: string | false;
  /** Under the card: the other ways in. */
  footer?: ComponentChildren;
  children?: ComponentChildren;
}

/** The frame of the pages by which one signs in or registers. */
export function Door({ title, text, footer, children }: DoorProps) {
  useTitle(title);
  return (
    <div class="page door stack">
      <div class="card stack">
        <div class="door-head">
          <img src="icon.svg" alt="" width="48" height="48" />
          <h1>{title}</h1>
          {text && <p class="soft">{text}</p>}
        </div>
        {children}
      </div>
      {footer && <div class="door-footer soft small">{footer}</div>}
    </div>
  );
}
