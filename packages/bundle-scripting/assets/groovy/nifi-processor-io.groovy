package org.apache.nifi.processor.io

interface InputStreamCallback { void process(InputStream input) throws IOException }

interface OutputStreamCallback { void process(OutputStream output) throws IOException }

interface StreamCallback { void process(InputStream input, OutputStream output) throws IOException }
