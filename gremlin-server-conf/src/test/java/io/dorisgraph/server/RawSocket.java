package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Chars;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.UUID;

/** A client that sends exactly what it is given, and reads only when told to. */
final class RawSocket implements AutoCloseable {
  private final Socket socket = new Socket();
  private final String authority;

  RawSocket(URI server) throws IOException {
    socket.setReceiveBufferSize(4_096);
    socket.setSoTimeout(120_000);
    socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
    authority = server.getAuthority();
  }

  /** Sends a request's line and headers, with the server's own Host unless there is one. */
  RawSocket send(String line, String... headers) throws IOException {
    String text = String.join("\r\n", ObjectArrays.concat(line + " HTTP/1.1", headers));
    socket
        .getOutputStream()
        .write(
            (text + (text.contains("Host:") ? "" : "\r\nHost: " + authority) + "\r\n\r\n")
                .getBytes(UTF_8));
    return this;
  }

  /** Asks for a WebSocket, and gives the head of the answer. */
  String upgrade(String... headers) throws IOException {
    String[] usual = {
      "Upgrade: websocket",
      "Connection: Upgrade",
      "Sec-WebSocket-Version: 13",
      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
    };
    return send("GET /gremlin", ObjectArrays.concat(usual, headers, String.class)).head();
  }

  String head() throws IOException {
    StringBuilder head = new StringBuilder();
    DataInputStream in = new DataInputStream(socket.getInputStream());
    while (head.indexOf("\r\n\r\n") < 0) {
      head.append((char) in.readUnsignedByte());
    }
    return head.toString();
  }

  /** Sends a script as a text frame. */
  void submit(String script) throws IOException {
    sendFrame(0x81, message(JsonNodeFactory.instance.objectNode().put("gremlin", script)));
  }

  /** Sends a script and its other arguments as drivers do: in a binary frame, after their type. */
  void submit(String mediaType, JsonNode arguments) throws IOException {
    sendFrame(0x82, (char) mediaType.length() + mediaType + message(arguments));
  }

  void submit(String mediaType, byte[] message) throws IOException {
    sendFrame(0x82, Bytes.concat(((char) mediaType.length() + mediaType).getBytes(UTF_8), message));
  }

  private static String message(JsonNode arguments) {
    return """
    {"requestId":{"@type":"g:UUID","@value":"%s"},"op":"eval","processor":"","args":%s}
    """
        .formatted(UUID.randomUUID(), arguments);
  }

  private void sendFrame(int kind, String payload) throws IOException {
    sendFrame(kind, payload.getBytes(UTF_8));
  }

  private void sendFrame(int kind, byte[] message) throws IOException {
    socket
        .getOutputStream()
        .write(
            ByteBuffer.allocate(8 + message.length)
                .put((byte) kind)
                .put((byte) 0xFE)
                .putChar(Chars.checkedCast(message.length))
                .putInt(0)
                .put(message)
                .array());
  }

  JsonNode receive() throws IOException {
    return new JsonMapper().readTree(receiveFrame());
  }

  /** What the server sends from now until it closes the connection. */
  String rest() throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }

  byte[] receiveFrame() throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    int length = in.readUnsignedShort() & 0x7F;
    return in.readNBytes(
        length < 126 ? length : length == 126 ? in.readUnsignedShort() : (int) in.readLong());
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
