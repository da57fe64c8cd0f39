import type { ReactNode } from "react";
import { answer, api } from "../api/client.ts";
import { useApp, useGenre } from "../frame/app-context.ts";
import { addressOf, go, useRoute } from "../frame/route.tsx";
import { ConfirmButton } from "../parts/confirm.tsx";

export function CancelSample(): ReactNode {
  const { query } = useGenre();
  const { screen } = useRoute();
  if (!useApp().session.isOwner) return null;
  return (
    <ConfirmButton
      label="Cancel the sample…"
      question="Cancel the sample?"
      verb="Cancel it"
      request={() => answer(api.sample.$delete({ query }))}
      onDone={() => screen === "review" && go(addressOf("review", { queue: "model" }))}
    >
      What it has drawn but nobody has judged goes back among the unread. Verdicts stay, and so does any earlier figure.
    </ConfirmButton>
  );
}
