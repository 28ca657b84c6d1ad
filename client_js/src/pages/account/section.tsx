import type { ComponentChildren } from 'preact';

interface SectionProps {
  title: string;
  text?: string;
  children: ComponentChildren;
}

export function Section({ title, text, children }: SectionProps) {
  return (
    <section class="account-section card" aria-label={title}>
      <div>
        <h2>{title}</h2>
        {text && <p class="soft small">{text}</p>}
      </div>
      <div class="stack">{children}</div>
    </section>
  );
}
