import type { JSX } from 'preact';
import type { Report, Row } from '../report.ts';

function Line({ row, part }: { readonly row: Row; readonly part?: boolean }): JSX.Element {
  const { title, colour, detail, origin, parts = [] } = row;
  return (
    <>
      <tr class={[part ? 'part' : 'head', origin === 'default' || origin === 'own' ? origin : ''].join(' ')}>
        <th style={{ color: colour }}>{title}</th>
        <td>{detail}</td>
        <td class="origin">{origin}</td>
      </tr>
      {parts.map((each, index) => (
        <Line key={index} row={each} part />
      ))}
    </>
  );
}

export function InspectorPanel(props: { readonly report: Report | undefined; readonly pinned: boolean }): JSX.Element {
  const { report, pinned } = props;
  if (!report) {
    return (
      <section class="panel inspector idle" aria-label="Inspector">
        <footer>
          Look at a thing to inspect it. <kbd>Y</kbd> yourself
        </footer>
      </section>
    );
  }
  const sections = Object.entries(report.sections).filter(([, rows]) => rows.length > 0);
  return (
    <section class="panel inspector" aria-label="Inspector">
      <h2>{report.name}</h2>
      <p class="order">{report.order.join(' › ')}</p>
      {/* The key starts each thing at the top. */}
      <div class="pages" key={report.name}>
        <table>
          {sections.map(([heading, rows]) => (
            <tbody key={heading}>
              <tr class="heading">
                <th colSpan={3}>{heading}</th>
              </tr>
              {rows.map((row, index) => (
                <Line key={index} row={row} />
              ))}
            </tbody>
          ))}
        </table>
      </div>
      <footer>
        <kbd>←</kbd> <kbd>→</kbd> turn the page <kbd>T</kbd> {pinned ? <b>pinned: let go</b> : 'pin'}
      </footer>
    </section>
  );
}
