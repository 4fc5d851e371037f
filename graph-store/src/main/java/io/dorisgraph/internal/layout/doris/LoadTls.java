package io.dorisgraph.internal.layout.doris;

import com.mysql.cj.ServerVersion;
import com.mysql.cj.conf.PropertyDefinitions.SslMode;
import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.log.NullLogger;
import com.mysql.cj.protocol.ExportControlled;
import com.mysql.cj.protocol.a.NativeSocketConnection;
import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/**
 * TLS for Stream Load. Connector/J makes the handshake, so every trust store, client certificate
 * and cipher in the URL means the same as for SQL.
 */
final class LoadTls implements TlsSocketStrategy {
  private static final int HANDSHAKE_MILLIS = 4_000;

  /** What Doris tells the driver that it is. */
  private static final ServerVersion SERVER = ServerVersion.parseVersion("5.7.99");

  private final DorisUrl url;

  LoadTls(DorisUrl url) {
    this.url = url;
  }

  @Override
  public SSLSocket upgrade(
      Socket socket, String host, int port, @Nullable Object attachment, HttpContext context)
      throws IOException {
    PropertySet settings = url.driverSettings();
    // An https address that no mode has demanded is checked as any HTTP client would check it.
    settings
        .<SslMode>getEnumProperty(PropertyKey.sslMode)
        .setValue(url.demandedLoadTls().orElse(SslMode.VERIFY_IDENTITY));
    int usualTimeout = socket.getSoTimeout();
    socket.setSoTimeout(HANDSHAKE_MILLIS);
    try {
      Socket secure =
          ExportControlled.performTlsHandshake(
              socket, new Peer(host, port, settings), SERVER, new NullLogger("load"));
      secure.setSoTimeout(usualTimeout);
      return (SSLSocket) secure;
    } catch (IOException | CJException e) {
      throw new HandshakeFailed(host + ":" + port, e);
    }
  }

  /** Nothing has been sent to that address. */
  static final class HandshakeFailed extends SSLException {
    private static final long serialVersionUID = 1L;

    HandshakeFailed(String address, Exception cause) {
      super(address, cause);
    }
  }

  /** Tells the driver whom it is shaking hands with. */
  private static final class Peer extends NativeSocketConnection {
    Peer(String host, int port, PropertySet settings) {
      this.host = host;
      this.port = port;
      this.propertySet = settings;
    }
  }
}
