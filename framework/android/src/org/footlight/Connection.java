package org.footlight;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** One HTTP exchange, or the stream under one WebSocket. Its methods block, and only the game's network threads call them. */
final class Connection {
    /** A write has no time limit of its own, and a server that does not read would hold it for ever. */
    private static final Timer WATCH = new Timer("socket watch", true);

    private HttpURLConnection http;
    private Socket socket;
    /** What is under the socket's TLS, or else the socket itself. Closing it ends a write that is stuck. */
    private Socket plain;
    private int millisecondsToWrite;
    private volatile boolean isStuck;
    private InputStream input;
    private boolean isAtEnd;

    /** Headers are lines of a name, a colon and a value. Returns a line with the status, and then the answer's headers. */
    String exchange(String method, String url, String headers, byte[] body, int milliseconds) throws IOException {
        http = (HttpURLConnection) URI.create(url).toURL().openConnection();
        http.setRequestMethod(method);
        http.setConnectTimeout(milliseconds);
        http.setReadTimeout(milliseconds);
        for (String line : headers.split("\n")) {
            String[] parts = line.split(":", 2);
            if (parts.length == 2) http.setRequestProperty(parts[0], parts[1]);
        }
        if (body.length > 0) {
            http.setDoOutput(true);
            try (OutputStream output = http.getOutputStream()) {
                output.write(body);
            }
        }
        int status = http.getResponseCode();
        input = status >= HttpURLConnection.HTTP_BAD_REQUEST ? http.getErrorStream() : http.getInputStream();
        StringBuilder head = new StringBuilder().append(status);
        for (Map.Entry<String, List<String>> header : http.getHeaderFields().entrySet()) {
            // The status line comes as a header with no name.
            if (header.getKey() == null) continue;
            for (String value : header.getValue()) head.append('\n').append(header.getKey()).append(':').append(value);
        }
        return head.toString();
    }

    void dial(String host, int port, boolean isSecure, int milliseconds) throws IOException {
        socket = plain = new Socket();
        millisecondsToWrite = milliseconds;
        socket.connect(new InetSocketAddress(host, port), milliseconds);
        socket.setTcpNoDelay(true);
        if (isSecure) {
            SSLSocket secure = (SSLSocket) ((SSLSocketFactory) SSLSocketFactory.getDefault()).createSocket(socket, host, port, true);
            // Or else a certificate for any host would do.
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            socket = secure;
            secure.setSoTimeout(milliseconds);
            secure.startHandshake();
            secure.setSoTimeout(0);
        }
        input = socket.getInputStream();
    }

    /** No bytes are the end. */
    byte[] read(int most) throws IOException {
        byte[] part = new byte[most];
        int length = input == null ? -1 : input.read(part);
        isAtEnd = length < 0;
        return Arrays.copyOf(part, Math.max(length, 0));
    }

    void write(byte[] bytes) throws IOException {
        TimerTask alarm = new TimerTask() {
            @Override
            public void run() {
                isStuck = true;
                try {
                    plain.close();
                } catch (IOException ignored) {
                    // There is no other way to end it.
                }
            }
        };
        WATCH.schedule(alarm, millisecondsToWrite);
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException cause) {
            throw isStuck ? new SocketTimeoutException() : cause;
        } finally {
            alarm.cancel();
            WATCH.purge();
        }
    }

    /** An exchange that has been read to its end leaves its connection open for the next. */
    void close() throws IOException {
        if (socket != null) socket.close();
        else if (http != null && !isAtEnd) http.disconnect();
        else if (input != null) input.close();
    }
}
