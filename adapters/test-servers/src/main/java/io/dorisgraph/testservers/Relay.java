package io.dorisgraph.testservers;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Passes connections on to a server, until a test makes the way there slow, or breaks it. */
public final class Relay implements Server {
  /** What becomes of the bytes. */
  public enum State {
    OPEN,
    /** They wait, and the connections stay. */
    STALLED,
    /** Each connection is closed. */
    BROKEN
  }

  private final HostAndPort target;
  private final ServerSocket listener;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("relay-%d").build());
  private volatile State state = State.OPEN;

  public Relay(HostAndPort target) throws IOException {
    this.target = target;
    this.listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    threads.execute(this::accept);
  }

  @Override
  public HostAndPort address() {
    return HostAndPort.fromParts(LocalProcess.HOST, listener.getLocalPort());
  }

  public synchronized void set(State next) {
    state = next;
    notifyAll();
    if (next == State.BROKEN) {
      sockets.forEach(this::drop);
    }
  }

  @Override
  public void close() {
    drop(listener);
    set(State.BROKEN);
    threads.shutdownNow();
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        Socket server = new Socket(target.getHost(), target.getPort());
        for (Socket each : List.of(client, server)) {
          each.setTcpNoDelay(true);
          sockets.add(each);
        }
        threads.execute(() -> pass(client, server));
        threads.execute(() -> pass(server, client));
      } catch (IOException e) {
        // The listener has been closed.
      }
    }
  }

  private void pass(Socket from, Socket to) {
    byte[] bytes = new byte[1 << 16];
    try {
      for (int count = from.getInputStream().read(bytes);
          count >= 0 && state != State.BROKEN;
          count = from.getInputStream().read(bytes)) {
        awaitFlow();
        to.getOutputStream().write(bytes, 0, count);
      }
    } catch (IOException | InterruptedException e) {
      // One side has gone, and the other is told below.
    }
    drop(from);
    drop(to);
  }

  private synchronized void awaitFlow() throws InterruptedException {
    while (state == State.STALLED) {
      wait();
    }
  }

  private void drop(Closeable socket) {
    try {
      sockets.remove(socket);
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
