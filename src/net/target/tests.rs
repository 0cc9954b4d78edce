use super::*;

fn read(text: &str) -> String {
    match text.parse() {
        Ok(Target { machine, port }) => {
            let machine = machine.map_or("-".into(), |machine| machine.to_string());
            format!("{machine} {}", port.unwrap_or(0))
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_host_is_named_in_any_of_the_usual_ways() {
    for (text, meant) in [
        (" 4000 ", "- 4000"),
        ("attic", "attic 0"),
        ("attic:4000", "attic 4000"),
        (" attic : 4000\n", "attic 4000"),
        ("attic 4000", "attic 4000"),
        ("4000 attic", "attic 4000"),
        ("Join with: tttc -m attic 4000", "attic 4000"),
        ("tttc -m fd00::1 4000   # Wi-Fi, wlan0", "fd00::1 4000"),
        ("192.168.1.5/24 4000", "192.168.1.5 4000"),
        ("::1", "::1 0"),
        ("[::1]", "::1 0"),
        ("[::1]:4000", "::1 4000"),
        ("fe80::1%eth0 4000", "fe80::1%eth0 4000"),
        ("[fe80::1%25]:4000", "fe80::1%25 4000"),
        ("http://192.168.1.5:4000/", "192.168.1.5 4000"),
        ("HTTP://attic:4000/?a=b:c#key", "attic 4000"),
        ("http://attic/", "attic 80"),
        ("http://[fe80::1%25eth0]:4000/", "fe80::1%eth0 4000"),
    ] {
        assert_eq!(read(text), meant, "{text}");
    }
}

#[test]
fn a_refusal_shows_a_form_that_works() {
    for (text, advice) in [
        ("", "tttc MACHINE PORT"),
        ("0", "1 to 65535"),
        ("attic:65536", "1 to 65535"),
        ("attic:", "1 to 65535"),
        (":4000", "tttc PORT"),
        ("fe80::1%eth0:4000", "[::1]:4000"),
        ("fd00::1:44045", "[::1]:4000"),
        ("[::1:4000", "[::1]:4000"),
        ("ann@attic", "tttc attic PORT"),
        ("10.0.0.5.4000", "tttc 10.0.0.5 4000"),
        ("attic 4ooo", "4ooo is not a port"),
        ("attic cellar", "two machines"),
        ("attic:4000 4001", "two ports"),
        ("at\x1btic", "control characters"),
    ] {
        assert!(read(text).contains(advice), "{text}: {}", read(text));
    }
}

#[test]
fn a_link_local_address_needs_a_zone_that_exists() {
    let dial = |text: &str| text.parse::<ZonedIp>().unwrap().with_port(4000);
    assert_eq!(dial("fe80::1%lo").unwrap().to_string(), "[fe80::1%1]:4000");
    assert_eq!(dial("fe80::1%3").unwrap().to_string(), "[fe80::1%3]:4000");
    assert_eq!(ZonedIp::from(dial("fe80::1%1").unwrap()).to_string(), "fe80::1%lo");
    assert!(dial("fe80::1").unwrap_err().to_string().contains("needs a zone"));
    assert!(
        dial("fe80::1%nowhere")
            .unwrap_err()
            .to_string()
            .contains("nowhere, is no working interface")
    );
}
