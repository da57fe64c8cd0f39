import type { ReactNode } from "react";

/** `about` says how to read it. */
export function Panel({ title, about, children }: { title: string; about?: string; children: ReactNode }): ReactNode {
  return (
    <section className="panel">
      <header>
        <h2>{title}</h2>
        {about && <p>{about}</p>}
      </header>
      {children}
    </section>
  );
}
