import type { ButtonHTMLAttributes, ComponentChildren } from 'preact';
import { Icon, type IconName } from './icon';

interface Look {
  kind?: 'primary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: IconName;
  /** The name and tooltip of a button that shows only its icon. */
  label?: string;
  class?: string;
  children?: ComponentChildren;
}

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}

function dress<Rest extends Look>({ kind, small, icon, label, children, ...rest }: Rest) {
  return {
    'aria-label': label,
    title: label,
    ...rest,
    class: classes('button', kind, small && 'small', !children && 'bare', rest.class),
    children: (
      <>
        {icon && <Icon name={icon} />}
        {children}
      </>
    ),
  };
}

export function Button(props: Look & Omit<ButtonHTMLAttributes<HTMLButtonElement>, keyof Look>) {
  return <button type="button" {...dress(props)} />;
}

/** With `rel="prev"` it goes back, if `href` is where the visitor came from. */
export function LinkButton(props: Look & { href: string; rel?: 'prev' }) {
  return <a {...dress(props)} />;
}
