// The build replaces this import, as it does Lingui's other macros.
declare module '#trans' {
  import type { ComponentChildren, VNode } from 'preact';

  export function Trans(props: {
    children: ComponentChildren;
    context?: string;
    comment?: string;
  }): VNode;
}
