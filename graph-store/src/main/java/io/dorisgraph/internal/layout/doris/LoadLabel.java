package io.dorisgraph.internal.layout.doris;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/**
 * The label of one Stream Load. Every attempt has the same, so Doris takes the rows once however
 * many replies are lost. But the label of a back end that died stays taken for a long time. Its
 * attempt can never be committed, so then the load goes on under a new one.
 */
final class LoadLabel {
  private static final int CONNECT_MILLIS = 1_000;

  /** The back ends that were sent the rows, and did not reply. */
  private final Set<URI> silent = new HashSet<>();

  private String text = fresh();

  String text() {
    return text;
  }

  void noteNoReply(URI backEnd) {
    silent.add(backEnd);
  }

  /** Is told that Doris still counts an earlier attempt as running. */
  void noteRunning() {
    if (!silent.isEmpty() && silent.stream().allMatch(LoadLabel::isDead)) {
      silent.clear();
      text = fresh();
    }
  }

  /** Only a refusal proves it. One that is cut off from us may yet commit. */
  private static boolean isDead(URI backEnd) {
    if (backEnd.getHost() == null || backEnd.getPort() < 0) {
      return false;
    }
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(backEnd.getHost(), backEnd.getPort()), CONNECT_MILLIS);
      return false;
    } catch (IOException e) {
      return e instanceof ConnectException;
    }
  }

  private static String fresh() {
    return "dorisgraph_load_" + UUID.randomUUID();
  }
}
