import { ignoreSecondClicks } from "./frame/double-clicks.ts";
import "./frame/type.css";
import "./frame/controls.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queries } from "./api/queries.ts";
import { App } from "./frame/app.tsx";

ignoreSecondClicks();
createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
