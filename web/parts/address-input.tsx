import { type ComponentProps, type ReactNode, useState } from "react";

/** A field that takes `given` from the address whenever that changes, as after Back, and keeps the focus meanwhile. */
export function AddressInput({ given = "", ...rest }: { given?: string } & ComponentProps<"input">): ReactNode {
  const [held, setHeld] = useState({ given, typed: given });
  if (held.given !== given) setHeld({ given, typed: held.typed.trim() === given ? held.typed : given });
  return <input {...rest} value={held.typed} onChange={({ target }) => setHeld({ given, typed: target.value })} />;
}
