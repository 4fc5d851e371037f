package io.dorisgraph.doris;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.layout.doris.StreamLoad;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Quirk;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.SQLException;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * SQL and Stream Load over TLS, with a certificate for 127.0.0.1 that only its own store trusts.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("server")
class TlsTest {
  private StandIn doris;
  private TestDatabase database;
  private String trust;
  private int plainRequests;
  private int loads;

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    Path store = folder.resolve("keys.p12");
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=doris",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            store.toString(),
            "-storepass",
            "changeit")
        .start()
        .waitFor();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(
        KeyStore.getInstance(store.toFile(), "changeit".toCharArray()), "changeit".toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    trust =
        "&trustCertificateKeyStoreUrl="
            + store.toUri()
            + "&trustCertificateKeyStorePassword=changeit";
    doris = new StandIn(1, tls);
    database = doris.newDatabase();
    Clusters.initialize(database.url());
  }

  @BeforeEach
  void reset() {
    doris.cluster.quirks.add(Quirk.BACK_END_TLS);
    plainRequests = doris.plainRequests();
    loads = doris.cluster.loads.get();
  }

  @AfterAll
  void stop() throws SQLException {
    doris.close();
  }

  @Test
  void aLargeCommitTravelsWhollyOverTls() {
    String url = url(https() + "&sslMode=VERIFY_IDENTITY" + trust);
    try (DorisGraph graph = DorisGraph.open(Clusters.settings(url))) {
      Clusters.commit(graph, "v", Clusters.LOAD_ROWS);

      assertThat(graph.traversal().V().count().next()).isEqualTo(Clusters.LOAD_ROWS);
    }
    assertThat(doris.cluster.loads).hasValueGreaterThan(loads);
    assertThat(doris.plainRequests()).isEqualTo(plainRequests);
  }

  @Test
  void eachModeChecksWhatItDoesForSql() {
    String otherName = "loadUrl=https://localhost:" + doris.httpsPort();
    load(https() + "&sslMode=REQUIRED");
    load(otherName + "&loadSslMode=VERIFY_CA" + trust);

    assertThatThrownBy(() -> load(https() + "&sslMode=VERIFY_CA"))
        .hasMessageContainingAll("cannot connect", "trust anchors");
    assertThatThrownBy(() -> load(https() + "&loadSslMode=VERIFY_CA"))
        .hasMessageContaining("Stream Load failed: TLS with 127.0.0.1");
    assertThatThrownBy(() -> load(otherName + "&sslMode=VERIFY_IDENTITY" + trust))
        .hasMessageContaining("Stream Load failed: TLS with localhost");
    for (String mode : List.of("PREFERRED", "REQUIRED", "VERIFY_CA")) {
      assertThatThrownBy(() -> load(otherName + "&sslMode=" + mode + trust))
          .hasMessageContaining("TLS with localhost");
    }
    assertThat(doris.cluster.loads).hasValue(loads + 2);
    assertThat(doris.plainRequests()).isEqualTo(plainRequests);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sslMode=required", "requireSSL=true", "loadSslMode=REQUIRED"})
  void nothingFollowsARedirectToAPlainAddress(String demand) {
    doris.cluster.quirks.remove(Quirk.BACK_END_TLS);

    assertThatThrownBy(() -> load(https() + "&" + demand))
        .hasMessageContainingAll("must use TLS", "loadUrl", "loadSslMode=DISABLED");
    assertThat(doris.plainRequests()).isEqualTo(plainRequests);
  }

  @Test
  void anHttpsAddressDemandsTlsUnlessTheUrlAllowsPlainLoads() {
    doris.cluster.quirks.remove(Quirk.BACK_END_TLS);
    String secure = "loadUrl=https://127.0.0.1:" + doris.httpsPort() + trust;
    assertThatThrownBy(() -> load(secure)).hasMessageContaining("must use TLS");
    assertThat(doris.plainRequests()).isEqualTo(plainRequests);

    load(secure + "&loadSslMode=DISABLED");
    load(doris.loadParameter() + "&sslMode=REQUIRED&loadSslMode=DISABLED");
    assertThat(doris.cluster.loads).hasValue(loads + 2);
    assertThatThrownBy(() -> load("loadSslMode=off")).hasMessageStartingWith("INVALID_ARGUMENT");
  }

  @Test
  void anHttpAddressAllowsPlainLoadsUnlessTheirOwnModeDemandsTls() {
    doris.cluster.quirks.remove(Quirk.BACK_END_TLS);
    assertThatThrownBy(() -> load(plainUrl() + "&loadSslMode=REQUIRED"))
        .hasMessageContaining("must use TLS");
    assertThat(doris.plainRequests()).isEqualTo(plainRequests);

    load(plainUrl() + "&sslMode=REQUIRED");
    assertThat(doris.cluster.loads).hasValue(loads + 1);
  }

  private String https() {
    return "httpPort=" + doris.httpsPort();
  }

  private String plainUrl() {
    return doris.loadParameter().replace("httpPort=", "loadUrl=http://127.0.0.1:");
  }

  private String url(String parameters) {
    return database.url().replace(doris.loadParameter(), parameters);
  }

  private void load(String parameters) {
    try (DorisCluster cluster = DorisCluster.connect(DorisUrl.parse(url(parameters)), "")) {
      new StreamLoad(cluster)
          .load("staged_row", "{\"world_id\": \"w\", \"origin\": 1}".getBytes(UTF_8));
    }
  }
}
