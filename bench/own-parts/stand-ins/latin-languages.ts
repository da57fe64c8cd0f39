import { franc } from "franc-all";

export function latinDetector(only: string[]): (letters: string) => string {
  return (letters) => franc(letters, { only });
}
