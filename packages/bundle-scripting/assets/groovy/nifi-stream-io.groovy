package org.apache.nifi.stream.io

class StreamUtils {
    static long copy(InputStream input, OutputStream output) { input.transferTo(output) }

    static int fillBuffer(InputStream input, byte[] buffer, boolean mustFill = true) {
        int count = input.readNBytes(buffer, 0, buffer.length)
        if (mustFill && count < buffer.length) throw new EOFException("Expected $buffer.length bytes, but got $count.")
        count
    }
}
