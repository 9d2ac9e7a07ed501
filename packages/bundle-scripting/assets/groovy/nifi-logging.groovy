package org.apache.nifi.logging

import headrace.Channel

/** Each `{}` takes a value, and what is left over, such as an error, is appended. */
@groovy.transform.CompileStatic
class ComponentLog {
    private final List<String> levels

    ComponentLog(List<String> levels) { this.levels = levels }

    void trace(Object message, Object... values) { write('trace', message, values) }

    void debug(Object message, Object... values) { write('debug', message, values) }

    void info(Object message, Object... values) { write('info', message, values) }

    void warn(Object message, Object... values) { write('warn', message, values) }

    void error(Object message, Object... values) { write('error', message, values) }

    boolean isTraceEnabled() { levels.contains('trace') }

    boolean isDebugEnabled() { levels.contains('debug') }

    boolean isInfoEnabled() { levels.contains('info') }

    boolean isWarnEnabled() { levels.contains('warn') }

    boolean isErrorEnabled() { levels.contains('error') }

    private void write(String level, Object message, Object[] given) {
        if (!levels.contains(level)) return
        List values = given == null ? [null] : given.toList().flatten()
        String[] pieces = "$message".toString().split(/\{}/, values.size() + 1)
        StringBuilder text = new StringBuilder(pieces[0])
        for (int index = 0; index < values.size(); index++) {
            if (index + 1 < pieces.length) text.append(values.get(index)).append(pieces[index + 1])
            else text.append(' ').append(values.get(index))
        }
        Channel.note('log', [level, text.toString()])
    }
}
