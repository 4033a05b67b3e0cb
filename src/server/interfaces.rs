//! Chooses the address by which other machines on the network reach this one.

use std::net::IpAddr;

/// The starts of the names of adapters that lead only to containers and virtual machines on this machine.
const HOST_ONLY: [&str; 9] = [
    "docker",
    "podman",
    "virbr",
    "vmnet",
    "vboxnet",
    "vethernet (wsl",
    "vethernet (default switch",
    "vmware network",
    "virtualbox host-only",
];

/// The same for bridges, tunnels and VPNs. These seldom lead to a classroom, but one can be a machine's only way out,
/// as an external Hyper-V switch is. `veth` covers Windows's `vEthernet` too.
const VIRTUAL: [&str; 13] = [
    "veth",
    "br-",
    "bridge",
    "lxcbr",
    "lxdbr",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
    "zerotier",
    "openvpn",
    "local area connection*",
];

/// This machine's addresses that another might reach, the likeliest first. It asks the system, and contacts nothing.
pub fn reachable_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let working = interfaces.iter().filter(|interface| interface.is_oper_up());
    likeliest_first(working.map(|interface| (interface.name.as_str(), interface.ip())))
}

fn likeliest_first<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Vec<IpAddr> {
    let mut usable: Vec<(&str, IpAddr)> =
        interfaces.filter(|&(name, ip)| is_reachable(ip) && !is_one_of(name, &HOST_ONLY)).collect();
    // IPv4 comes first, since that is what a class can type.
    usable.sort_by_key(|&(name, ip)| (ip.is_ipv6(), is_one_of(name, &VIRTUAL), is_a_gateways(ip)));
    usable.into_iter().map(|(_, ip)| ip).collect()
}

fn is_one_of(name: &str, prefixes: &[&str]) -> bool {
    let name = name.to_lowercase();
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}

/// Windows gives some virtual adapters ordinary names, such as `Ethernet 2`. But a machine takes the address that ends
/// in `.1` on a network of its own making, while on a real network that one is the router's.
fn is_a_gateways(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if ip.octets()[3] == 1)
}

/// Whether the address could mean this machine to another one.
pub fn is_reachable(ip: IpAddr) -> bool {
    let is_link_local = match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    };
    !(ip.is_loopback() || ip.is_unspecified() || is_link_local)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(interfaces: &[(&str, &str)]) -> Option<String> {
        let addresses = likeliest_first(interfaces.iter().map(|&(name, ip)| (name, ip.parse().unwrap())));
        addresses.first().map(IpAddr::to_string)
    }

    #[test]
    fn a_real_network_is_chosen_over_any_other_adapter() {
        for other in [
            ("lo", "127.0.0.1"),
            ("Ethernet", "169.254.7.7"),
            ("Wi-Fi", "2001:db8::7"),
            ("vEthernet (WSL)", "172.28.16.1"),
            ("vEthernet (nat)", "172.30.0.5"),
            ("Ethernet 2", "192.168.56.1"),
            ("Local Area Connection* 10", "192.168.137.1"),
            ("Tailscale", "100.64.0.7"),
            ("utun4", "10.8.0.6"),
            ("br-5f1c", "172.18.0.1"),
        ] {
            assert_eq!(
                chosen(&[other, ("Wi-Fi", "192.168.1.20")]).as_deref(),
                Some("192.168.1.20"),
                "{other:?}"
            );
        }
    }

    #[test]
    fn an_adapter_that_leads_only_to_this_machine_is_never_chosen() {
        for name in [
            "vEthernet (WSL)",
            "vEthernet (WSL (Hyper-V firewall))",
            "vEthernet (Default Switch)",
            "VMware Network Adapter VMnet8",
            "VirtualBox Host-Only Network",
            "docker0",
        ] {
            assert_eq!(chosen(&[(name, "172.28.16.1")]), None, "{name}");
        }
    }

    #[test]
    fn a_virtual_adapter_is_chosen_if_it_may_be_the_only_way_out() {
        for name in ["vEthernet (External)", "veth0", "br-lan", "wg0"] {
            let interfaces = [("vEthernet (WSL)", "172.28.16.1"), (name, "10.0.0.1")];
            assert_eq!(chosen(&interfaces).as_deref(), Some("10.0.0.1"), "{name}");
        }
    }
}
