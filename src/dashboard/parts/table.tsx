import type { ComponentChildren, VNode } from 'preact';
import { useMe } from '../session.ts';
import { Actions } from './page.tsx';

interface TableProps<Row> {
  rows: Row[];
  keyOf(row: Row): string;
  /** By heading. On a phone each row becomes a card, which the first column leads. */
  columns: Record<string, (row: Row) => ComponentChildren>;
  actions?: (row: Row) => ComponentChildren;
  empty: ComponentChildren;
}

export function Table<Row>({ rows, keyOf, columns, actions, empty }: TableProps<Row>): VNode {
  const acts = useMe().read_only ? undefined : actions;
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  return (
    <table class="rows">
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
          {acts && (
            <th>
              <span class="unseen">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td key={heading} data-heading={heading}>
                {cell(row)}
              </td>
            ))}
            {acts && (
              <td>
                <Actions>{acts(row)}</Actions>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
