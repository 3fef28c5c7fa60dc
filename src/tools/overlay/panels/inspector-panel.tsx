import { Fragment, type JSX } from 'preact';
import { KeyCap } from '../../debugger/panels/key-cap.tsx';
import { WhyButton, type DebuggerProps } from '../../debugger/panels/parts.tsx';
import type { EntityReport, ReportRow } from '../report.ts';
import './inspector.css';

function Line({ tool, row, part }: DebuggerProps & { readonly row: ReportRow; readonly part?: boolean }): JSX.Element {
  const { title, colour, detail, origin, parts = [], delivery, fields } = row;
  return (
    <>
      <tr class={[part ? 'part' : 'head', origin === 'default' || origin === 'own' ? origin : ''].join(' ')}>
        <th style={{ color: colour }}>
          <WhyButton tool={tool} of={delivery}>
            {title}
          </WhyButton>
        </th>
        <td>
          {fields?.map((of, index) => (
            <Fragment key={of.field.name}>
              {index > 0 && ' · '}
              <button title={of.field.help} onClick={() => tool.showFieldHistory(tool.inspected, of)}>
                {of.text}
              </button>
            </Fragment>
          )) ?? detail}
        </td>
        <td class="origin">{origin}</td>
      </tr>
      {parts.map((each, index) => (
        <Line key={index} tool={tool} row={each} part />
      ))}
    </>
  );
}

export function InspectorPanel({
  tool,
  report,
}: DebuggerProps & { readonly report: EntityReport | undefined }): JSX.Element {
  if (!report) {
    return (
      <section class="panel inspector idle" aria-label="Inspector">
        <footer>
          {tool.isMouseFree ? 'Click' : 'Look at'} a thing to inspect it. <KeyCap code="KeyY" /> yourself
        </footer>
      </section>
    );
  }
  const sections = Object.entries(report.sections).filter(([, rows]) => rows.length > 0);
  return (
    <section class="panel inspector" aria-label="Inspector">
      <h2>{report.name}</h2>
      <p class="order">{report.order.join(' › ')}</p>
      {/* The key resets the scroll position for each entity. */}
      <div class="pages" key={report.name}>
        <table>
          {sections.map(([heading, rows]) => (
            <tbody key={heading}>
              <tr class="heading">
                <th colSpan={3}>{heading}</th>
              </tr>
              {rows.map((row, index) => (
                <Line key={index} tool={tool} row={row} />
              ))}
            </tbody>
          ))}
        </table>
      </div>
      <footer>
        <KeyCap code="ArrowLeft" /> <KeyCap code="ArrowRight" /> turn the page <KeyCap code="KeyT" />{' '}
        {tool.pinned ? <b>pinned: let go</b> : 'pin'} <KeyCap code="KeyH" />{' '}
        <button onClick={() => tool.askWhy(tool.inspected)}>why?</button>
      </footer>
    </section>
  );
}
