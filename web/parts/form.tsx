import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from "react";
import { Problem } from "./states.tsx";

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: (values: Record<string, string>) => void };

/** Gives `onSubmit` the trimmed value of each named control. */
export function Form({ onSubmit, ...rest }: FormProps): ReactNode {
  const submit: ComponentProps<"form">["onSubmit"] = (event) => {
    event.preventDefault();
    event.stopPropagation();
    const values = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
    onSubmit(Object.fromEntries(values));
  };
  return <form className="stack" onSubmit={submit} {...rest} />;
}

/** The end of a form: why it was refused, if it was, and its one button. */
export function Submit({
  problem,
  children,
}: {
  problem: ComponentProps<typeof Problem>["of"];
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <Problem of={problem} />
      <div className="actions">
        <button type="submit" className="primary">
          {children}
        </button>
      </div>
    </>
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** Stands beside the control. */
  action?: ReactNode;
  children: ReactElement<{ id?: string; "aria-describedby"?: string }>;
}

export function Field({ label, hint, action, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="control">
        {cloneElement(children, { id, "aria-describedby": hint ? `${id}hint` : undefined })}
        {action}
      </div>
      {hint && <small id={`${id}hint`}>{hint}</small>}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  hint?: ReactNode;
  name?: string;
  value?: string;
  /** Each value with its wording. */
  options: Record<string, string>;
  onChange?: (value: string) => void;
}

export function Choice({ label, hint, options, onChange, ...rest }: ChoiceProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <select {...rest} onChange={({ target }) => onChange?.(target.value)}>
        {Object.entries(options).map(([value, wording]) => (
          <option key={value} value={value}>
            {wording}
          </option>
        ))}
      </select>
    </Field>
  );
}
