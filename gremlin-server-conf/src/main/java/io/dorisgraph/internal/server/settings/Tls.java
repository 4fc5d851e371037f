package io.dorisgraph.internal.server.settings;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.function.Consumer;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.apache.tinkerpop.gremlin.server.Settings;
import org.jspecify.annotations.Nullable;

/** Gremlin Server's settings for TLS, for the ports beside its own. */
public final class Tls {
  private Tls() {}

  /** Takes what a protocol needs of the builder, which the settings may then override. */
  public static SslContext of(Settings.SslSettings ssl, Consumer<SslContextBuilder> protocol)
      throws IOException, GeneralSecurityException {
    char[] password = Strings.nullToEmpty(ssl.keyStorePassword).toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(load(ssl.keyStore, ssl.keyStoreType, password), password);
    SslContextBuilder tls = SslContextBuilder.forServer(keys).clientAuth(ssl.needClientAuth);
    if (ssl.trustStore != null) {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(
          load(
              ssl.trustStore,
              ssl.trustStoreType,
              ssl.trustStorePassword == null ? null : ssl.trustStorePassword.toCharArray()));
      tls.trustManager(trust);
    }
    protocol.accept(tls);
    if (ssl.sslCipherSuites != null && !ssl.sslCipherSuites.isEmpty()) {
      tls.ciphers(ssl.sslCipherSuites);
    }
    if (ssl.sslEnabledProtocols != null && !ssl.sslEnabledProtocols.isEmpty()) {
      tls.protocols(ssl.sslEnabledProtocols);
    }
    return tls.build();
  }

  private static KeyStore load(String file, @Nullable String type, char @Nullable [] password)
      throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(requireNonNullElse(type, KeyStore.getDefaultType()));
    try (InputStream bytes = Files.newInputStream(Path.of(file))) {
      store.load(bytes, password);
    }
    return store;
  }
}
