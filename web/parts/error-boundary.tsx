import { Component, type ReactNode } from "react";
import { Problem } from "./states.tsx";

/** Keeps a failure in one part from blanking the rest of the page. */
export class ErrorBoundary extends Component<{ what: string; children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    const { what, children } = this.props;
    return this.state.hasFailed ? <Problem of={`${what} cannot be shown. Reload the page to try again.`} /> : children;
  }
}
