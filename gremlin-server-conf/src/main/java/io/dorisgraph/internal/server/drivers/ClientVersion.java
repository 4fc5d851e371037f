package io.dorisgraph.internal.server.drivers;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether a client knows TinkerPop 3.8, which changed steps and dates but no media type. */
public enum ClientVersion {
  OLD,
  CURRENT;

  /** As in "NotAvailable Gremlin-Python.3.7.2 3.11.7 Linux.6.1 x86_64". */
  private static final Pattern DRIVER =
      Pattern.compile(" gremlin-\\w{1,20}\\.(\\d{1,4})\\.(\\d{1,4})", Pattern.CASE_INSENSITIVE);

  /**
   * By the User-Agent of a WebSocket handshake. Drivers of 3.8 give their version there, except
   * JavaScript's in a browser or on a recent Node, which loses nothing by passing for old.
   */
  public static ClientVersion ofHandshake(String userAgent) {
    return ofDriver(userAgent).orElse(OLD);
  }

  /** By the User-Agent of an HTTP request, which as a rule no driver has sent. */
  public static ClientVersion ofRequest(String userAgent) {
    return ofDriver(userAgent).orElse(userAgent.startsWith("graph-explorer") ? OLD : CURRENT);
  }

  private static Optional<ClientVersion> ofDriver(String userAgent) {
    Matcher driver = DRIVER.matcher(userAgent);
    if (!driver.find()) {
      return Optional.empty();
    }
    boolean old = driver.group(1).equals("3") && Integer.parseInt(driver.group(2)) < 8;
    return Optional.of(old ? OLD : CURRENT);
  }
}
